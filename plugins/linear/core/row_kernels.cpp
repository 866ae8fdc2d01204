#include "row_kernels.hpp"

#include <array>

#include "batch.hpp"

namespace foldwise::linear {
namespace {

/// The number of rows processed together, which share each load of the other operands.
constexpr int together = 8;
/// The prefetch distance, in doubles. The hardware prefetcher does not recognize interleaved rows as one stream.
constexpr Index ahead = 1024;
/// The prefetch distance of `accumulate`. Its block is usually cached already, so it fetches the next one into L2.
constexpr Index block_ahead = 3072;

template <int count>
void project(const double* rows, Index width, const double* centre, const double* slopes, double level,
             double* values) {
  std::array<Batch, count> sums;
  sums.fill(Batch(0));
  Index column = 0;
  for (; column + lanes <= width; column += lanes) {
    const Batch middle = Batch::load_unaligned(centre + column);
    const Batch slope = Batch::load_unaligned(slopes + column);
    for (Index next = 0; next < count * lanes; next += 8) __builtin_prefetch(rows + ahead + column * count + next);
    for (int row = 0; row < count; ++row) {
      sums[row] = xsimd::fma(Batch::load_unaligned(rows + row * width + column) - middle, slope, sums[row]);
    }
  }
  std::array<double, count> totals{};
  for (int row = 0; row < count; ++row) totals[row] = level + xsimd::hadd(sums[row]);
  for (std::size_t left = static_cast<std::size_t>(width) % lanes; left > 0; --left, ++column) {
    for (int row = 0; row < count; ++row) totals[row] += (rows[row * width + column] - centre[column]) * slopes[column];
  }
  std::copy(totals.begin(), totals.end(), values);
}

template <int count>
void accumulate(const double* rows, Index width, const double* centre, const double* factors, double* sums) {
  std::array<Batch, count> multipliers;
  for (int row = 0; row < count; ++row) multipliers[row] = Batch(factors[row]);
  Index column = 0;
  for (; column + lanes <= width; column += lanes) {
    const Batch middle = Batch::load_unaligned(centre + column);
    Batch sum = Batch::load_unaligned(sums + column);
    for (Index next = 0; next < count * lanes; next += 8) {
      __builtin_prefetch(rows + block_ahead + column * count + next, 0, 2);
    }
    for (int row = 0; row < count; ++row) {
      sum = xsimd::fma(Batch::load_unaligned(rows + row * width + column) - middle, multipliers[row], sum);
    }
    sum.store_unaligned(sums + column);
  }
  for (std::size_t left = static_cast<std::size_t>(width) % lanes; left > 0; --left, ++column) {
    double sum = 0;
    for (int row = 0; row < count; ++row) sum += (rows[row * width + column] - centre[column]) * factors[row];
    sums[column] += sum;
  }
}

}  // namespace

void project_rows(const Matrix& block, const double* centre, const double* slopes, double level, double* values) {
  Index row = 0;
  for (; row + together <= block.rows; row += together) {
    project<together>(block.row(row).data(), block.columns, centre, slopes, level, values + row);
  }
  for (; row < block.rows; ++row) project<1>(block.row(row).data(), block.columns, centre, slopes, level, values + row);
}

void accumulate_rows(const Matrix& block, const double* centre, const double* factors, double* sums) {
  Index row = 0;
  for (; row + together <= block.rows; row += together) {
    accumulate<together>(block.row(row).data(), block.columns, centre, factors + row, sums);
  }
  for (; row < block.rows; ++row) accumulate<1>(block.row(row).data(), block.columns, centre, factors + row, sums);
}

}  // namespace foldwise::linear
