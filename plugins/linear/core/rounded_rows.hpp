#pragma once

#include <optional>

#include "../../numerics/large_array.hpp"
#include "design.hpp"

namespace foldwise::linear {

/// A copy of a design's [1, centred features] in single precision. A pass over many rows is limited by memory
/// bandwidth, so it takes half the time on this copy. Scores and gradients are still summed in double precision.
///
/// The rows are stored in panels of panel_rows. A panel is column-major, so that a SIMD vector holds adjacent rows.
class RoundedRows {
 public:
  static constexpr Index panel_rows = 64;

  /// Returns none unless the features are dense, too many for the processor's cache, and within single precision's
  /// range. They must not be expanded.
  static std::optional<RoundedRows> of(const Design& design, const Context& context);

  [[nodiscard]] Index panel_count() const { return panel_count_; }

  /// One column of a panel. Rows beyond the last are 0.
  [[nodiscard]] const float* column(Index panel, Index term) const {
    return cells_.data() + (panel * height_ + term) * panel_rows;
  }

  /// scores[i] = row i' coefficients, for all the panel_rows rows of a panel.
  void project(Index panel, const double* coefficients, double* scores) const;

  /// Zeroed accumulators for `accumulate`: a column for each coefficient, with one partial sum for each SIMD lane.
  [[nodiscard]] arma::mat zero_sums(Index outputs) const;

  /// Adds factors[i] row i to the sums of one output, for all the panel_rows rows of a panel.
  void accumulate(Index panel, const double* factors, arma::mat& sums, Index output) const;

  /// Whether `weighted_products` is quicker than BLAS.
  [[nodiscard]] bool is_narrow() const { return height_ <= 200; }

  /// The sum over the rows of factors[row] x x', in single precision.
  [[nodiscard]] arma::mat weighted_products(const arma::vec& factors, const Context& context) const;

  /// Adds up summarize(panels) over parts of the panels, in parallel.
  template <class Summarize>
  auto sum_over_panels(const Context& context, const Summarize& summarize) const {
    const Index rows = panel_count() * panel_rows;
    return sum_parts({rows}, height_, context, [&](const Selection& part) {
      const Index first = part.first / panel_rows;
      return summarize(Selection{(part.first + part.count) / panel_rows - first, first});
    });
  }

 private:
  RoundedRows(Index rows, Index height);
  bool write_panel(Index panel, const Matrix& features, const arma::vec& centre);
  void add_tile(const Selection& panels, const float* weights, Index left, Index right, arma::mat& sums) const;

  Index height_;
  Index panel_count_;
  numerics::LargeArray cells_;
};

}  // namespace foldwise::linear
