#pragma once

#include <array>

#include "bundles.hpp"
#include "histogram.hpp"

namespace foldwise::trees {

/// Sums rows into the bins of a few columns at a time, in memory that stays in the nearest cache.
///
/// A caller adds the rows to the members of a pass, and then takes the histogram of each, which leaves the tally empty.
class Tally {
 public:
  /// The gradient, the hessian, the count and a spare, in one vector register.
  using Cell = std::int32_t __attribute__((vector_size(16)));
  /// The cells of one member. Were they 256, the same bin of all the members would lie 4,096 bytes apart, and the
  /// processor would take a store to one of them for a store to the others.
  using Line = std::array<Cell, byte_bins + 20>;
  /// A bit for each bin of a column.
  using Marks = std::array<std::uint64_t, byte_bins / 64>;

  static constexpr Index most_members = 8;
  static constexpr Index bins_taken_together = 4;

  explicit Tally(const BinnedTable& table);

  /// How many of so many columns the next pass over the rows should take. Nine are summed as five and four, since a
  /// pass over one column would wait for each of its own stores.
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
  /// Sums a bundle's most significant digit out of its table, which leaves `combinations` of the other digits. Writes
  /// that digit's histogram, unless `sums` is empty.
  void take_digit(Index member, const Bundle::Digit& digit, Index combinations, const RunningSums& sums);

  /// Adds and takes one pass over the first few of `columns`. A histogram may leave out empty bins, so that a node of a
  /// few rows does not pay for them, but it always starts with that of the gaps. The views last until the next call.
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
