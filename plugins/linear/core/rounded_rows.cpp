#include "rounded_rows.hpp"

#include <array>

#include "batch.hpp"

namespace foldwise::linear {
namespace {

using Floats = xsimd::batch<float>;

/// The sums of a tile, with their operands, fill the registers. AVX-512 has twice as many as the others.
constexpr Index tile_height = Floats::size == 16 ? 4 : 3;
constexpr Index tile_width = Floats::size == 16 ? 6 : 3;

constexpr Index vectors_at_once = 8;
static_assert(RoundedRows::panel_rows % (vectors_at_once * lanes) == 0);

}  // namespace

RoundedRows::RoundedRows(Index rows, Index height)
    : height_(height),
      panel_count_((rows + panel_rows - 1) / panel_rows),
      cells_((panel_count_ * height + tile_width) * panel_rows) {
  // A tile may overhang the last column, even in the last panel.
  std::fill(cells_.data() + (panel_count_ - 1) * height * panel_rows, cells_.data() + cells_.size(), 0.0F);
}

std::optional<RoundedRows> RoundedRows::of(const Design& design, const Context& context) {
  const Index height = 1 + design.term_count();
  if (design.sparse() != nullptr || design.count() < 5'000 || design.count() * height < 100'000) return std::nullopt;
  RoundedRows copy(design.count(), height);
  const arma::vec centre = design.term_centre();
  const Index unfit_panels = copy.sum_over_panels(context, [&](const Selection& panels) {
    Index count = 0;
    for (Index panel = panels.first; panel < panels.first + panels.count; ++panel)
      count += copy.write_panel(panel, design.terms().features, centre) ? 0 : 1;
    return count;
  });
  return unfit_panels == 0 ? std::optional(std::move(copy)) : std::nullopt;
}

/// Returns false if the square of a cell could overflow.
bool RoundedRows::write_panel(Index panel, const Matrix& features, const arma::vec& centre) {
  const Index count = std::min(panel_rows, features.rows - panel * panel_rows);
  const double* rows = features.row(panel * panel_rows).data();
  float* cells = cells_.data() + panel * height_ * panel_rows;
  std::fill_n(cells, count, 1.0F);
  for (Index term = 0; term < features.columns; ++term) {
    for (Index row = 0; row < count; ++row)
      cells[(term + 1) * panel_rows + row] = static_cast<float>(rows[row * features.columns + term] - centre[term]);
  }
  return std::count_if(cells, cells + height_ * panel_rows, [](float cell) { return !(std::abs(cell) < 1e15F); }) == 0;
}

void RoundedRows::project(Index panel, const double* coefficients, double* scores) const {
  for (Index first = 0; first < panel_rows; first += vectors_at_once * lanes) {
    std::array<Batch, vectors_at_once> sums;
    sums.fill(Batch(0));
    const float* cells = column(panel, 0) + first;
    for (Index term = 0; term < height_; ++term, cells += panel_rows) {
      for (Index vector = 0; vector < vectors_at_once; ++vector)
        sums[vector] = xsimd::fma(widened(cells + vector * lanes), Batch(coefficients[term]), sums[vector]);
    }
    for (Index vector = 0; vector < vectors_at_once; ++vector)
      sums[vector].store_unaligned(scores + first + vector * lanes);
  }
}

arma::mat RoundedRows::zero_sums(Index outputs) const { return arma::zeros(lanes, height_ * outputs); }

void RoundedRows::accumulate(Index panel, const double* factors, arma::mat& sums, Index output) const {
  const Index next_panel = panel + 1 < panel_count() ? height_ * panel_rows : 0;
  for (Index first = 0; first < panel_rows; first += vectors_at_once * lanes) {
    std::array<Batch, vectors_at_once> held;
    for (Index vector = 0; vector < vectors_at_once; ++vector)
      held[vector] = Batch::load_unaligned(factors + first + vector * lanes);
    const float* cells = column(panel, 0) + first;
    double* sum = sums.colptr(output * height_);
    for (Index term = 0; term < height_; ++term, cells += panel_rows, sum += lanes) {
      // This panel is already in the cache, so use the time to prefetch the next.
      for (Index line = 0; line < vectors_at_once * lanes; line += 16)
        __builtin_prefetch(cells + next_panel + line, 0, 2);
      Batch total = Batch::load_unaligned(sum);
      for (Index vector = 0; vector < vectors_at_once; ++vector)
        total = xsimd::fma(widened(cells + vector * lanes), held[vector], total);
      total.store_unaligned(sum);
    }
  }
}

arma::mat RoundedRows::weighted_products(const arma::vec& factors, const Context& context) const {
  constexpr Index panels_at_once = 16;
  // A negligible factor would lead to subnormal numbers, which are slow.
  arma::fvec weights = arma::conv_to<arma::fvec>::from(factors % (factors > std::max(1e-20 * factors.max(), 0.0)));
  weights.resize(panel_count() * panel_rows);
  return arma::symmatu(sum_over_panels(context, [&](const Selection& panels) {
    arma::mat upper(height_, height_);
    const auto add_block = [&](const Selection& block) {
      for (Index right = 0; right < height_; right += tile_width) {
        for (Index left = 0; left < std::min(right + tile_width, height_); left += tile_height)
          add_tile(block, weights.memptr(), left, right, upper);
      }
    };
    for_each_block(panels, context, add_block, panels_at_once);
    return upper;
  }));
}

/// Adds the weighted inner products of a few columns from `left` on with a few from `right` on.
void RoundedRows::add_tile(const Selection& panels, const float* weights, Index left, Index right,
                           arma::mat& sums) const {
  std::array<Floats, tile_height * tile_width> tile;
#pragma GCC unroll 24
  for (Index cell = 0; cell < tile_height * tile_width; ++cell) tile[cell] = Floats(0.0F);
  const float* first_panel = column(panels.first, 0);
  const Index panel_size = height_ * panel_rows;
  for (Index row = 0; row < panels.count * panel_rows; row += Floats::size) {
    const float* cells = first_panel + row / panel_rows * panel_size + row % panel_rows;
    const Floats weight = Floats::load_unaligned(weights + panels.first * panel_rows + row);
#pragma GCC unroll 24
    for (Index cell = 0; cell < tile_height * tile_width; ++cell) {
      tile[cell] = xsimd::fma(weight * Floats::load_unaligned(cells + (left + cell % tile_height) * panel_rows),
                              Floats::load_unaligned(cells + (right + cell / tile_height) * panel_rows), tile[cell]);
    }
  }
#pragma GCC unroll 24
  for (Index cell = 0; cell < tile_height * tile_width; ++cell) {
    const auto [down, across] = std::pair(left + cell % tile_height, right + cell / tile_height);
    if (down < height_ && across < height_) sums.at(down, across) += xsimd::hadd(tile[cell]);
  }
}

}  // namespace foldwise::linear
