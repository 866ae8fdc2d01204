// The sums of a node's rows in each bin of a column.
//
// The sums are integers. Each row's derivatives are scaled so that those of all the rows add up to at most 2^30, and
// are then truncated. Integer sums do not depend on the order of the rows, a child's histogram can be subtracted from
// its parent's without error, and a bin's three sums take one instruction to update. They only choose the splits: the
// value of a leaf is computed from its rows.
#pragma once

#include <array>

#include "binned_table.hpp"
#include "lanes.hpp"

namespace foldwise::trees {

/// Of one row's weighted loss, with respect to its prediction.
struct Derivative {
  float gradient = 0;
  float hessian = 0;
};

/// The factors that turn derivatives into integers.
struct Scale {
  float gradient = 1;
  float hessian = 1;

  /// For rows whose absolute gradients, and whose hessians, have at most these sums.
  static Scale for_sums(double gradients, double hessians);
  static Scale of(std::span<const Derivative> derivatives);
};

/// The rows that are to be summed.
struct NodeRows {
  std::span<const Row> rows{};
  const Derivative* derivatives = nullptr;  ///< Indexed by row.
  Scale scale{};
};

struct Sums {
  std::int32_t gradient = 0;
  std::int32_t hessian = 0;  ///< At least 1 for each row.
  std::int32_t count = 0;
};

/// A view of one column's histogram, in which the position p holds the sums of the positions 0 to p. That is the left
/// side of a cut after p. The three arrays repeat their last entry up to a whole number of vectors.
struct RunningSums {
  std::int32_t* gradients = nullptr;
  std::int32_t* hessians = nullptr;
  std::int32_t* counts = nullptr;
  Index size = 0;
  const Bin* bins = nullptr;  ///< The bin at each position. If absent, every bin has the position of its number.

  /// The integers that `size` positions take.
  static Index room_for(Index size) { return 3 * whole_vectors(size); }
  static RunningSums in(std::int32_t* room, Index size) {
    return {room, room + whole_vectors(size), room + 2 * whole_vectors(size), size};
  }

  [[nodiscard]] Bin bin(Index position) const { return bins != nullptr ? bins[position] : static_cast<Bin>(position); }
  [[nodiscard]] Sums up_to(Index position) const { return {gradients[position], hessians[position], counts[position]}; }
  [[nodiscard]] Sums total() const { return up_to(size - 1); }

  /// Takes away the rows of `part`, which has the same positions.
  void subtract(const RunningSums& part) const;
};

/// Running sums that are built bin by bin, in any order of the bins.
class RunningSumsBuffer {
 public:
  explicit RunningSumsBuffer(Index most_bins);

  /// Calls `list` with a function append(bin, sums), and views what it appended. The view lasts until the next call.
  template <class List>
  RunningSums build(const List& list) {
    RunningSums sums = RunningSums::in(room_.data(), std::ssize(bins_));
    Bin* const bins = bins_.data();
    Sums total;
    Index size = 0;
    list([&](Bin bin, Sums more) {
      sums.gradients[size] = total.gradient += more.gradient;
      sums.hessians[size] = total.hessian += more.hessian;
      sums.counts[size] = total.count += more.count;
      bins[size++] = bin;
    });
    Integers(total.gradient).store_unaligned(sums.gradients + size);
    Integers(total.hessian).store_unaligned(sums.hessians + size);
    Integers(total.count).store_unaligned(sums.counts + size);
    return {sums.gradients, sums.hessians, sums.counts, size, bins};
  }

 private:
  std::vector<Bin> bins_;
  std::vector<std::int32_t> room_;
};

/// Sums rows into the bins of a few columns at a time, in memory that stays in the nearest cache.
///
/// A caller adds the rows to a group of columns, and then takes the histogram of each, which leaves the tally empty.
class Tally {
 public:
  /// The gradient, the hessian, the count and a spare, in one vector register.
  using Cell = std::int32_t __attribute__((vector_size(16)));
  /// A bit for each bin of a column.
  using Marks = std::array<std::uint64_t, byte_bins / 64>;

  static constexpr Index most_columns = 8;

  explicit Tally(const BinnedTable& table);

  /// The first few of `columns` that can be summed in one pass over the rows.
  [[nodiscard]] std::span<const Index> next_group(std::span<const Index> columns) const;

  void add(std::span<const Index> group, const NodeRows& node);
  /// Writes every bin of the group's column number `member`.
  void take_all(Index member, const RunningSums& sums);

  /// Also notes which bins the rows fall into, so that a node of a few rows does not pay for all the others.
  void add_and_mark(std::span<const Index> group, const NodeRows& node);
  /// Follows `add_and_mark`. Gives the bin of the gaps, and then the bins that hold rows, ascending for numbers.
  RunningSums take_occupied(Index member, Index column);

 private:
  void add_wide(Index column, const NodeRows& node);

  const BinnedTable& table_;
  std::vector<Cell> cells_;
  std::array<Marks, most_columns> marks_{};
  std::vector<Bin> touched_;  ///< Takes the place of the marks for a column of more than 256 bins.
  RunningSumsBuffer occupied_;
};

}  // namespace foldwise::trees
