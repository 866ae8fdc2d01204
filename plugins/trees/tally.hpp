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
  /// Sums a bundle's most significant digit out of its table, which leaves `combinations` of the other digits. Writes
  /// that digit's histogram, unless `sums` is empty.
  void take_digit(Index member, const Bundle::Digit& digit, Index combinations, const RunningSums& sums);

  /// Adds the rows to the first few of `columns`, and returns those. It notes which bins the rows fall into, so that a
  /// node of a few rows does not pay for all the others.
  std::span<const Index> add_and_mark(std::span<const Index> columns, const NodeRows& node);
  /// Follows `add_and_mark`. Gives the bin of the gaps, and then the bins that hold rows, ascending for numbers. The
  /// view lasts until the next pass.
  RunningSums take_occupied(Index member, Index column);

 private:
  void mark_occupied(Index member, Index bin_count);
  std::span<const Bin> take_marks(Index member, Index bin_count);

  const BinnedTable& table_;
  std::vector<Cell> cells_;
  std::vector<Cell> margin_;
  std::array<Marks, most_members> marks_{};
  std::array<Bin, byte_bins + 4> marked_{};
  std::vector<Bin> touched_;                 ///< Takes the place of the marks for a column of more than 256 bins.
  std::vector<RunningSumsBuffer> occupied_;  ///< One for each member.
};

}  // namespace foldwise::trees
