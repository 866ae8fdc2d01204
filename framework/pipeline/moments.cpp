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

void add_sparse_rows(const Matrix& matrix, std::span<const Index> rows, std::span<const double> fills, Moments& to) {
  // Entries touch the columns in random order, so each column's sums lie together in memory.
  struct Tally {
    double origin, low, high, sum = 0, squares = 0, count = 0;

    void add(double value, double times) {
      const double step = value - origin;
      sum += times * step;
      squares += times * step * step;
      low = std::min(low, value);
      high = std::max(high, value);
      count += times;
    }
  };
  std::vector<Tally> tallies;
  tallies.reserve(matrix.columns);
  for (const double origin : to.origins) tallies.push_back({origin, origin, origin});
  for (const Index row : rows) {
    const auto [columns, values] = matrix.entries(row);
    for (std::size_t entry = 0; entry < values.size(); ++entry)
      tallies[columns[entry]].add(std::isnan(values[entry]) ? fills[columns[entry]] : values[entry], 1);
  }
  for (Index column = 0; column < matrix.columns; ++column) {
    Tally& tally = tallies[column];
    if (tally.count < to.count) tally.add(0, to.count - tally.count);
    std::tie(to.sums[column], to.squares[column], to.lows[column], to.highs[column]) =
        std::tuple(tally.sum, tally.squares, tally.low, tally.high);
  }
}

}  // namespace

Moments::Moments(const Matrix& matrix, std::span<const Index> rows, std::span<const double> fills)
    : count(static_cast<double>(rows.size())), origins(matrix.columns), sums(matrix.columns), squares(matrix.columns) {
  const Index width = matrix.columns;
  matrix.copy_row(rows[0], origins.data());
  for (Index column = 0; column < width; ++column) {
    if (std::isnan(origins[column])) origins[column] = fills[column];
  }
  lows = highs = origins;
  if (matrix.is_sparse()) {
    add_sparse_rows(matrix, rows, fills, *this);
    return;
  }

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

std::pair<double, double> Moments::scaling(Scale scale, Index column) const {
  if (is_constant(column)) return {origins[column], 1};
  const double spread = scale == Scale::standard ? std::sqrt(variance(column))
                        : scale == Scale::range  ? (highs[column] - lows[column]) / 2
                                                 : 0;
  const double offset = scale == Scale::standard ? mean(column) : scale == Scale::range ? lows[column] + spread : 0;
  return {offset, spread > 0 ? spread : 1};
}

}  // namespace foldwise
