// The sums of a node's rows in each bin of a column.
//
// The sums are integers. Each row's derivatives are scaled so that those of all the rows add up to at most 2^30, and
// are then truncated. Integer sums do not depend on the order of the rows, a child's histogram can be subtracted from
// its parent's without error, and a bin's three sums take one instruction to update. They only choose the splits: the
// value of a leaf is computed from its rows.
#pragma once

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

/// A view of one column's cumulative histogram: position p holds the sums over the positions 0 to p, which is the left
/// side of a cut after p. The three arrays repeat their last entry up to a whole number of vectors.
struct RunningSums {
  std::int32_t* gradients = nullptr;
  std::int32_t* hessians = nullptr;
  std::int32_t* counts = nullptr;
  Index size = 0;
  const Bin* bins = nullptr;  ///< The bin at each position. If null, position p holds bin p.

  /// The integers that `size` positions take.
  static Index room_for(Index size) { return 3 * whole_vectors(size); }
  static RunningSums in(std::int32_t* room, Index size) {
    return {room, room + whole_vectors(size), room + 2 * whole_vectors(size), size};
  }

  [[nodiscard]] Bin bin(Index position) const { return bins != nullptr ? bins[position] : static_cast<Bin>(position); }
  [[nodiscard]] Sums up_to(Index position) const { return {gradients[position], hessians[position], counts[position]}; }
  [[nodiscard]] Sums total() const { return up_to(size - 1); }

  [[nodiscard]] RunningSums slice(Index first, Index count) const {
    return {gradients + first, hessians + first, counts + first, count};
  }

  /// Takes away the rows of `part`, which has the same positions.
  void subtract(const RunningSums& part) const;
};

/// Running sums that are built bin by bin, in any order of the bins.
class RunningSumsBuffer {
 public:
  explicit RunningSumsBuffer(Index most_bins);

  /// For a caller that writes every bin itself.
  RunningSums room_for_all(Index bin_count) { return RunningSums::in(room_.data(), whole_vectors(bin_count)); }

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

}  // namespace foldwise::trees
