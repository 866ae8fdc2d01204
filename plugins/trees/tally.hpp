#pragma once

#include <array>

#include "bundles.hpp"
#include "histogram.hpp"

namespace foldwise::trees {

/// Accumulates histograms for a few columns at a time, in a buffer that stays in the L1 cache. The columns of one pass
/// over the rows are called its members.
///
/// A caller runs a pass with `add`, and then takes the histogram of each member, which clears that member's cells.
class Tally {
 public:
  /// The gradient, the hessian, the count and a spare, in one vector register.
  using Cell = std::int32_t __attribute__((vector_size(16)));
  /// The cells of one member, with padding. With exactly 256 cells, the same bin of different members would lie 4,096
  /// bytes apart, and the processor would see false dependencies between their loads and stores (4K aliasing).
  using Line = std::array<Cell, byte_bins + 20>;
  /// A bit for each bin of a column.
  using Marks = std::array<std::uint64_t, byte_bins / 64>;

  static constexpr Index most_members = 8;
  static constexpr Index bins_taken_together = 4;

  explicit Tally(const BinnedTable& table);

  /// How many of the remaining `columns` the next pass over the rows should take. Nine are summed as five and four, not
  /// eight and one, since a pass over a single column would stall on its own stores.
  static Index next_pass(Index columns) {
    if (columns <= most_members) return columns;
    return columns < 2 * most_members ? (columns + 1) / 2 : most_members;
  }

  void add(std::span<const ByteCells> members, const NodeRows& node);
  /// A column of more than 256 bins is the only member of its pass.
  void add_wide(Index column, const NodeRows& node);

  /// Writes every bin of a member. The size of `sums` is a multiple of `bins_taken_together`.
  void take_all(Index member, const RunningSums& sums);
  void take_wide(const RunningSums& sums);
  /// Marginalizes the most significant digit out of a bundle's joint histogram, which leaves `combinations` cells for
  /// the other digits. Writes that digit's own histogram to `sums`, unless `sums` is empty.
  void take_digit(Index member, const Bundle::Digit& digit, Index combinations, const RunningSums& sums);

  /// Runs one pass over the first few of `columns`, and returns their histograms, which are valid until the next call.
  /// A histogram may omit empty bins, so that a small node does not pay for them, but it always starts with the gap
  /// bin.
  std::span<const RunningSums> sum_first(std::span<const Index> columns, const NodeRows& node);

 private:
  void take_histogram(Index member, Index bin_count, Index row_count);
  std::span<const Bin> marked_bins(Index member, Index bin_count);

  const BinnedTable& table_;
  std::vector<Line> lines_;
  std::vector<Cell> wide_line_;
  Line margin_{};
  std::array<Marks, most_members> marks_{};
  std::array<Bin, byte_bins + 4> marked_{};
  std::vector<Bin> touched_;                ///< Takes the place of the marks for a column of more than 256 bins.
  std::vector<RunningSumsBuffer> buffers_;  ///< One for each member.
  std::array<RunningSums, most_members> histograms_;
};

}  // namespace foldwise::trees
