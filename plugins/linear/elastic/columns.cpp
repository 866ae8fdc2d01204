#include "columns.hpp"

#include <algorithm>
#include <cmath>
#include <foldwise/random.hpp>

#include "../../numerics/sparse.hpp"
#include "../core/algebra.hpp"
#include "../core/batch.hpp"

namespace foldwise::linear {
namespace {

/// The sum of term(values[i], other[i]), for a `term` that takes numbers and SIMD vectors alike.
template <class Term>
double sum_terms(std::span<const double> values, const double* other, const Term& term) {
  const auto batch = [&](Index row) {
    return term(Batch::load_unaligned(&values[row]), Batch::load_unaligned(other + row));
  };
  Batch even(0);
  Batch odd(0);
  Index row = 0;
  for (; row + 2 * lanes <= std::ssize(values); row += 2 * lanes) {
    even += batch(row);
    odd += batch(row + lanes);
  }
  double sum = xsimd::hadd(even + odd);
  for (; row < std::ssize(values); ++row) sum += term(values[row], other[row]);
  return sum;
}

}  // namespace

double StoredColumn::dot(const double* other) const {
  if (!rows.empty()) return numerics::dot({rows, values}, other);
  return sum_terms(values, other, [](auto value, auto factor) { return value * factor; });
}

double StoredColumn::squares(const double* weights) const {
  if (rows.empty()) return sum_terms(values, weights, [](auto value, auto weight) { return weight * value * value; });
  double sum = 0;
  for (std::size_t entry = 0; entry < rows.size(); ++entry) sum += weights[rows[entry]] * values[entry] * values[entry];
  return sum;
}

void StoredColumn::add_to(double* sums, double factor) const {
  if (!rows.empty()) return numerics::add_multiple({rows, values}, factor, sums);
  for (std::size_t row = 0; row < values.size(); ++row) sums[row] += factor * values[row];
}

void StoredColumn::add_to(double* sums, double factor, const double* weights) const {
  if (rows.empty()) {
    for (std::size_t row = 0; row < values.size(); ++row) sums[row] += factor * weights[row] * values[row];
  }
  for (std::size_t entry = 0; entry < rows.size(); ++entry) {
    sums[rows[entry]] += factor * weights[rows[entry]] * values[entry];
  }
}

ColumnStore::ColumnStore(const Design& design, const Context& context) : design_(design), context_(context) {
  columns_[0].values.assign(design.count(), 1);
}

void ColumnStore::fetch(const Indices& wanted) {
  Indices terms;
  for (const Index number : wanted) {
    if (columns_.try_emplace(number).second) terms.push_back(number - 1);
  }
  if (terms.empty()) return;
  require_room(terms);
  design_.sparse() != nullptr ? copy_sparse(terms) : copy_dense(terms);
}

void ColumnStore::require_room(const Indices& terms) const {
  constexpr Index worth_asking = Index{1} << 26;
  constexpr Index entry_bytes = sizeof(double) + sizeof(std::int32_t);
  const Index full_bytes = design_.count() * Index{sizeof(double)};
  Index bytes = 0;
  for (const Index term : terms) {
    bytes +=
        design_.sparse() != nullptr ? std::min(full_bytes, entry_bytes * design_.sparse()->counts()[term]) : full_bytes;
  }
  if (bytes < worth_asking) return;
  context_.require_memory(static_cast<double>(bytes), "a copy of the columns in use", "Raise lambda, or lower --jobs.");
}

void ColumnStore::copy_dense(const Indices& terms) {
  const Matrix& features = design_.terms().features;
  const arma::vec centre = design_.term_centre();
  for (const Index term : terms) columns_[term + 1].values.resize(features.rows);
  for_each_block(design_.all(), context_, [&](const Selection& block) {
    for (const Index term : terms) {
      std::vector<double>& values = columns_[term + 1].values;
      for (Index row = block.first; row < block.first + block.count; ++row)
        values[row] = features(row, term) - centre[term];
    }
  });
}

void ColumnStore::copy_sparse(const Indices& terms) {
  const SparseColumns& sparse = *design_.sparse();
  // A value for every row takes no more memory than a list of two thirds of them.
  const auto is_full = [&](Index term) { return 3 * sparse.counts()[term] >= 2 * design_.count(); };
  std::vector<StoredColumn*> copies(design_.term_count());
  for (const Index term : terms) {
    StoredColumn& copy = *(copies[term] = &columns_[term + 1]);
    const double mean = sparse.means()[term] * sparse.factors()[term];
    if (is_full(term)) {
      copy.values.assign(design_.count(), -mean);
    } else {
      copy.rows.reserve(sparse.counts()[term]);
      copy.values.reserve(sparse.counts()[term]);
      copy.mean = mean;
    }
  }
  for_each_block(design_.all(), context_, [&](const Selection& block) {
    for (Index row = block.first; row < block.first + block.count; ++row) {
      const Matrix::Entries entries = sparse.entries(row);
      for (std::size_t entry = 0; entry < entries.values.size(); ++entry) {
        const Index term = entries.columns[entry];
        if (copies[term] == nullptr) continue;
        const double value = entries.values[entry] * sparse.factors()[term];
        if (is_full(term)) {
          copies[term]->values[row] += value;
        } else {
          copies[term]->rows.push_back(static_cast<std::int32_t>(row));
          copies[term]->values.push_back(value);
        }
      }
    }
  });
}

/// Two columns are taken to be equal if their products with two random vectors are.
std::vector<bool> find_repeated_columns(const Design& design, const Context& context) {
  arma::mat probes(design.count(), 2, arma::fill::none);
  Random random(0);
  for (double& value : probes) value = random.normal();
  const arma::mat prints = arma::abs(design.transposed_times(probes, context));
  require_finite(prints);
  const auto is_same = [](double left, double right) { return std::abs(left - right) <= 1e-10 * left; };

  std::vector<std::pair<double, Index>> order;
  for (Index number = 1; number <= design.term_count(); ++number) order.emplace_back(prints.at(number, 0), number);
  std::sort(order.begin(), order.end());
  std::vector<bool> repeated(prints.n_rows);
  for (auto run = order.begin(); run != order.end();) {
    const auto end = std::find_if(run, order.end(), [&](const auto& one) { return !is_same(run->first, one.first); });
    const Index first =
        std::min_element(run, end, [](auto left, auto right) { return left.second < right.second; })->second;
    for (; run != end; ++run) {
      repeated[run->second] = run->second != first && is_same(prints.at(first, 1), prints.at(run->second, 1));
    }
  }
  return repeated;
}

}  // namespace foldwise::linear
