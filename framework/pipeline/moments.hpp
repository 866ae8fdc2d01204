#pragma once

#include <algorithm>
#include <cmath>
#include <foldwise/host/options.hpp>
#include <foldwise/rows.hpp>
#include <vector>

namespace foldwise {

/// Sums, sums of squares and extremes of each column over some rows of a matrix. The sums are of differences from the
/// first row (`origins`), so a large offset costs no digits and a constant column has a variance of exactly 0.
struct Moments {
  /// A NaN counts as its column's entry in `fills`. A sparse matrix must have no offsets or factors.
  Moments(const Matrix& matrix, std::span<const Index> rows, std::span<const double> fills);

  [[nodiscard]] double mean(Index column) const { return origins[column] + sums[column] / count; }
  /// The population variance, whose divisor is n.
  [[nodiscard]] double variance(Index column) const {
    return std::max(0.0, (squares[column] - sums[column] * sums[column] / count) / count);
  }

  /// Whether the column's values differ only by rounding, as 0.3 and 0.1 + 0.2 do. A difference of 1 or more is real up
  /// to 2^53, where doubles hold whole numbers exactly, so timestamps in microseconds do not count as constant.
  [[nodiscard]] bool is_constant(Index column) const {
    const double spread = highs[column] - lows[column];
    const double size = std::max(std::abs(lows[column]), std::abs(highs[column]));
    return spread <= 1e-13 * size && (spread < 1 || size > 0x1p53);
  }

  /// The offset and the scale. A constant column is centred, and its scale is 1.
  [[nodiscard]] std::pair<double, double> scaling(Scale scale, Index column) const;

  double count;
  std::vector<double> origins;
  std::vector<double> sums;
  std::vector<double> squares;
  std::vector<double> lows;
  std::vector<double> highs;
};

}  // namespace foldwise
