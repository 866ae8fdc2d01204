#include "sparse_kernels.hpp"

#include <array>

#include "../../numerics/sparse.hpp"
#include "batch.hpp"

namespace foldwise::linear {

Index interleaved_width(Index outputs) { return outputs == 1 ? 1 : (outputs + lanes - 1) / lanes * lanes; }

InterleavedFunctions::InterleavedFunctions(const arma::rowvec& levels, const double* slopes, Index stride,
                                           const arma::vec& factors, const arma::vec& means)
    : levels_(levels) {
  const auto outputs = static_cast<Index>(levels.n_elem);
  const auto slopes_of = [&](Index output) { return as_armadillo({slopes + output * stride, factors.n_elem}); };
  if (outputs == 1) {
    slopes_ = slopes_of(0) % factors;
    levels_[0] -= arma::dot(slopes_, means);
    return;
  }
  slopes_.zeros(interleaved_width(outputs), factors.n_elem);
  for (Index output = 0; output < outputs; ++output) {
    const arma::vec scaled = slopes_of(output) % factors;
    slopes_.row(output) = scaled.t();
    levels_[output] -= arma::dot(scaled, means);
  }
}

void InterleavedFunctions::project(const Matrix& stored, const Selection& block, arma::mat& values) const {
  const auto outputs = static_cast<Index>(levels_.n_elem);
  for (Index row = block.first; row < block.first + block.count; ++row) {
    const Matrix::Entries entries = stored.entries(row);
    if (outputs == 1) {
      values[row] = levels_[0] + numerics::dot(entries, slopes_.memptr());
      continue;
    }
    for (Index first = 0; first < outputs; first += lanes) {
      Batch sum(0);
      for (std::size_t entry = 0; entry < entries.values.size(); ++entry) {
        sum += entries.values[entry] * Batch::load_unaligned(slopes_.colptr(entries.columns[entry]) + first);
      }
      std::array<double, lanes> sums{};
      sum.store_unaligned(sums.data());
      for (Index output = first; output < std::min(first + lanes, outputs); ++output) {
        values.at(row, output) = levels_[output] + sums[output - first];
      }
    }
  }
}

void accumulate_entries(const Matrix& stored, const Selection& block, const arma::mat& values, arma::mat& sums) {
  const auto outputs = static_cast<Index>(values.n_cols);
  const auto width = static_cast<Index>(sums.n_rows);
  double* const all_sums = sums.memptr();
  for (Index row = block.first; row < block.first + block.count; ++row) {
    const Matrix::Entries entries = stored.entries(row);
    if (outputs == 1) {
      numerics::add_multiple(entries, values[row], all_sums);
      continue;
    }
    for (Index first = 0; first < outputs; first += lanes) {
      std::array<double, lanes> some{};
      for (Index output = first; output < std::min(first + lanes, outputs); ++output) {
        some[output - first] = values.at(row, output);
      }
      const Batch multipliers = Batch::load_unaligned(some.data());
      for (std::size_t entry = 0; entry < entries.values.size(); ++entry) {
        double* sum = all_sums + entries.columns[entry] * width + first;
        (Batch::load_unaligned(sum) + entries.values[entry] * multipliers).store_unaligned(sum);
      }
    }
  }
}

void add_entry_powers(const Matrix& stored, const Selection& block, const arma::vec& weights, arma::mat& sums) {
  for (Index row = block.first; row < block.first + block.count; ++row) {
    const Matrix::Entries entries = stored.entries(row);
    for (std::size_t entry = 0; entry < entries.values.size(); ++entry) {
      const double value = entries.values[entry];
      const double weighted = weights[row] * value;
      double* powers = sums.colptr(entries.columns[entry]);
      powers[0] += weighted;
      powers[1] += weighted * value;
    }
  }
}

void add_entry_products(const Matrix& stored, const Selection& block, const arma::vec& weights, arma::mat& upper) {
  for (Index row = block.first; row < block.first + block.count; ++row) {
    const Matrix::Entries entries = stored.entries(row);
    upper[0] += weights[row];
    for (std::size_t entry = 0; entry < entries.values.size(); ++entry) {
      const double weighted = weights[row] * entries.values[entry];
      double* column = upper.colptr(1 + entries.columns[entry]);
      column[0] += weighted;
      numerics::add_multiple({entries.columns.first(entry + 1), entries.values.first(entry + 1)}, weighted, column + 1);
    }
  }
}

}  // namespace foldwise::linear
