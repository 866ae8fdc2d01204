#include "pipeline/moments.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "system/threads.hpp"

namespace foldwise {
namespace {

struct Sums {
  double* __restrict sums;
  double* __restrict squares;
  double* __restrict lows;
  double* __restrict highs;
};

void add_row(const double* row, const double* fills, const double* origins, Index width, const Sums to) {
  for (Index column = 0; column < width; ++column) {
    const double fill = fills[column];
    const double value = std::isnan(row[column]) ? fill : row[column];
    const double step = value - origins[column];
    to.sums[column] += step;
    to.squares[column] += step * step;
    to.lows[column] = value < to.lows[column] ? value : to.lows[column];
    to.highs[column] = value > to.highs[column] ? value : to.highs[column];
  }
}

}  // namespace

Moments::Moments(const Matrix& matrix, std::span<const Index> rows, std::span<const double> fills)
    : count(static_cast<double>(rows.size())), origins(matrix.columns), sums(matrix.columns), squares(matrix.columns) {
  const Index width = matrix.columns;
  for (Index column = 0; column < width; ++column) {
    origins[column] = std::isnan(matrix(rows[0], column)) ? fills[column] : matrix(rows[0], column);
  }
  lows = highs = origins;

  const Index block = std::max<Index>(4096, std::ssize(rows) / 16);
  if (std::ssize(rows) <= block) {
    for (const Index row : rows) {
      add_row(matrix.row(row).data(), fills.data(), origins.data(), width,
              {sums.data(), squares.data(), lows.data(), highs.data()});
    }
    return;
  }
  std::vector<Moments> parts((rows.size() + block - 1) / block, *this);
  parallel_blocks(std::ssize(rows), block, [&](Index first, Index end) {
    Moments& part = parts[first / block];
    for (const Index row : rows.subspan(first, end - first)) {
      add_row(matrix.row(row).data(), fills.data(), origins.data(), width,
              {part.sums.data(), part.squares.data(), part.lows.data(), part.highs.data()});
    }
  });
  for (const Moments& part : parts) {
    for (Index column = 0; column < width; ++column) {
      sums[column] += part.sums[column];
      squares[column] += part.squares[column];
      lows[column] = std::min(lows[column], part.lows[column]);
      highs[column] = std::max(highs[column], part.highs[column]);
    }
  }
}

void Moments::scaling(Scale scale, std::span<double> offsets, std::span<double> scales) const {
  for (Index column = 0; column < std::ssize(origins); ++column) {
    const double spread = scale == Scale::standard ? std::sqrt(variance(column))
                          : scale == Scale::range  ? (highs[column] - lows[column]) / 2
                                                   : 0;
    offsets[column] = scale == Scale::standard ? mean(column) : scale == Scale::range ? lows[column] + spread : 0;
    scales[column] = spread > 0 ? spread : 1;
    if (is_constant(column)) std::tie(offsets[column], scales[column]) = std::pair(origins[column], 1.0);
  }
}

}  // namespace foldwise
