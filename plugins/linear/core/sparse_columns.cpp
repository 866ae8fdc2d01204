#include "sparse_columns.hpp"

#include <cmath>

#include "../../numerics/sparse.hpp"
#include "sparse_kernels.hpp"

namespace foldwise::linear {
namespace {

/// Weighted sums over one column's entries. They are taken about the column's value in the first row, so that a
/// constant column has exactly that mean and no variance.
struct ColumnTally {
  double origin = 0;
  Index count = 0;
  double weight = 0;
  double sum = 0;
  double squares = 0;

  void add(double value, double row_weight) {
    weight += row_weight;
    sum += row_weight * (value - origin);
    squares += row_weight * (value - origin) * (value - origin);
  }
};

std::vector<ColumnTally> tally_columns(const Matrix& features, const Rows& rows) {
  std::vector<ColumnTally> tallies(features.columns);
  double total_weight = 0;
  for (Index row = 0; row < features.rows; ++row) {
    const Matrix::Entries entries = features.entries(row);
    total_weight += rows.weight(row);
    for (std::size_t entry = 0; entry < entries.values.size(); ++entry) {
      ColumnTally& tally = tallies[entries.columns[entry]];
      if (row == 0) tally.origin = entries.values[entry];
      tally.add(entries.values[entry], rows.weight(row));
      ++tally.count;
    }
  }
  for (ColumnTally& tally : tallies) tally.add(0, total_weight - tally.weight);
  return tallies;
}

}  // namespace

LossAndGradient& LossAndGradient::operator+=(const LossAndGradient& other) {
  loss += other.loss;
  gradient += other.gradient;
  return *this;
}

SparseColumns::SparseColumns(const Matrix& features, const Rows& rows)
    : stored_(features),
      entry_count_(numerics::entry_count(features)),
      counts_(features.columns),
      means_(features.columns),
      factors_(features.columns),
      centre_(features.columns) {
  const std::vector<ColumnTally> tallies = tally_columns(features, rows);
  arma::vec shifts(features.columns);
  for (Index column = 0; column < features.columns; ++column) {
    const ColumnTally& tally = tallies[column];
    if (!std::isfinite(tally.squares)) throw Failure("the fit overflowed; scale the features");
    const double mean = tally.origin + tally.sum / tally.weight;
    counts_[column] = tally.count;
    centre_[column] = (mean - features.offset(column)) * features.factor(column);
    factors_[column] = tally.squares > 0 ? features.factor(column) : 0;
    const bool is_far_from_zero = mean * mean > 1e4 * tally.squares / tally.weight;
    if (is_far_from_zero && tally.count == features.rows && factors_[column] != 0) shifts[column] = mean;
    means_[column] = mean - shifts[column];
  }
  if (!shifts.is_zero()) shift_entries(shifts);
}

/// Subtracting a mean after the sums would cancel most digits of a column that lies far from 0, such as a timestamp.
/// Such a column has an entry in every row, so it can be centred beforehand, in a copy of the entries.
void SparseColumns::shift_entries(const arma::vec& shifts) {
  own_starts_.push_back(0);
  own_columns_.reserve(entry_count_);
  own_values_.reserve(entry_count_);
  for (Index row = 0; row < stored_.rows; ++row) {
    const Matrix::Entries given = entries(row);
    for (std::size_t entry = 0; entry < given.values.size(); ++entry) {
      own_columns_.push_back(given.columns[entry]);
      own_values_.push_back(given.values[entry] - shifts[given.columns[entry]]);
    }
    own_starts_.push_back(std::ssize(own_values_));
  }
  stored_.sparse = {own_starts_.data(), &own_starts_[1], own_columns_.data(), own_values_.data(), nullptr, nullptr};
}

bool SparseColumns::is_narrow() const {
  const Index columns = stored_.columns;
  return columns < stored_.rows && (columns <= 100 || (columns <= 2000 && columns * columns <= entry_count_));
}

/// Adds up summarize(part) over parts of the rows, in parallel. Each part is enough work to pay for a thread, and has
/// many more entries than its summary has numbers, which is `result_size`.
template <class Summarize>
auto SparseColumns::sum_over_parts(Index result_size, const Context& context, const Summarize& summarize) const {
  const Index count = std::clamp<Index>(entry_count_ / std::max<Index>(500'000, 16 * result_size), 1, 16);
  std::vector<std::invoke_result_t<Summarize, Selection>> sums(count);
  for_each_part({stored_.rows}, count, context,
                [&](Index index, const Selection& part) { sums[index] = summarize(part); });
  auto whole = std::move(sums.front());
  for (Index index = 1; index < count; ++index) whole += sums[index];
  return whole;
}

/// X' values, with a call of `prepare` before each block of `values` is read.
LossAndGradient SparseColumns::sum_rows(const arma::mat& values, const BlockStep& prepare,
                                        const Context& context) const {
  const auto outputs = static_cast<Index>(values.n_cols);
  const Index width = interleaved_width(outputs);
  const LossAndGradient raw = sum_over_parts(width * stored_.columns, context, [&](const Selection& part) {
    LossAndGradient sum{0, arma::mat(width, stored_.columns)};
    for_each_block(part, context, [&](const Selection& block) {
      sum.loss += prepare(block);
      accumulate_entries(stored_, block, values, sum.gradient);
    });
    return sum;
  });
  arma::mat gradient(1 + stored_.columns, outputs, arma::fill::none);
  for (Index output = 0; output < outputs; ++output) {
    const double total = arma::accu(values.col(output));
    const double* sums = raw.gradient.memptr() + output;
    double* slopes = gradient.colptr(output) + 1;
    gradient.at(0, output) = total;
    for (Index column = 0; column < stored_.columns; ++column) {
      slopes[column] = factors_[column] * (sums[column * width] - means_[column] * total);
    }
  }
  return {raw.loss, std::move(gradient)};
}

LossAndGradient SparseColumns::round_trip(const arma::mat& point, arma::mat& scores, const BlockStep& step,
                                          const Context& context) const {
  const InterleavedFunctions functions(point.row(0), point.memptr() + 1, point.n_rows, factors_, means_);
  const auto prepare = [&](const Selection& block) {
    functions.project(stored_, block, scores);
    return step(block);
  };
  return sum_rows(scores, prepare, context);
}

arma::mat SparseColumns::transposed_times(const arma::mat& values, const Context& context) const {
  const auto leave_alone = [](const Selection& /*block*/) { return 0.0; };
  return sum_rows(values, leave_alone, context).gradient;
}

arma::mat SparseColumns::products(const arma::vec& weights, const Context& context) const {
  const Index height = 1 + stored_.columns;
  arma::mat sums = arma::symmatu(sum_over_parts(height * height, context, [&](const Selection& part) {
    arma::mat upper(height, height);
    for_each_block(part, context, [&](const Selection& block) { add_entry_products(stored_, block, weights, upper); });
    return upper;
  }));
  // Centring subtracts a multiple of the column of ones, on either side of the product.
  const arma::vec means = arma::join_cols(arma::vec{0.0}, means_);
  const arma::vec factors = arma::join_cols(arma::vec{1.0}, factors_);
  const arma::vec raw_totals = sums.col(0);
  const arma::vec totals = raw_totals - raw_totals[0] * means;
  for (Index column = 0; column < height; ++column) {
    sums.col(column) =
        factors[column] * factors % (sums.col(column) - raw_totals[column] * means - means[column] * totals);
  }
  return sums;
}

SparseColumns::Moments SparseColumns::moments(const arma::vec& weights, const Context& context) const {
  const arma::mat powers = sum_over_parts(2 * stored_.columns, context, [&](const Selection& part) {
    arma::mat sums(2, stored_.columns);
    for_each_block(part, context, [&](const Selection& block) { add_entry_powers(stored_, block, weights, sums); });
    return sums;
  });
  const double total = arma::accu(weights);
  Moments moments{arma::vec(stored_.columns, arma::fill::none), arma::vec(stored_.columns, arma::fill::none)};
  for (Index column = 0; column < stored_.columns; ++column) {
    const double mean = total > 0 ? powers.at(0, column) / total : 0;
    const double factor = factors_[column];
    moments.means[column] = factor * (mean - means_[column]);
    moments.squares[column] = factor * factor * std::max(powers.at(1, column) - mean * powers.at(0, column), 0.0);
  }
  return moments;
}

}  // namespace foldwise::linear
