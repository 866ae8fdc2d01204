// Chooses the few variables that a round of the solver works on.
#pragma once

#include <algorithm>

#include "../numerics/simd.hpp"
#include "dual.hpp"

namespace foldwise::svm {

/// Finds variables with steep slopes in one pass without branches. Variable i belongs to group i % group_count, and
/// each group keeps its steepest. The steepest of all is always found. The others only approximate the next steepest.
class Steepest {
 public:
  /// Finds the largest sign * (residual + shift) in each group. Both arrays must have panel_width entries after the
  /// last variable's.
  void find(Index group_count, double sign, std::span<const double> residuals, std::span<const double> shifts);

  [[nodiscard]] double largest() const;

  template <class Visit>
  void for_each_above(double limit, Visit visit) const {
    for (Index group = 0; group < std::ssize(slopes_); ++group) {
      if (slopes_[group] > limit) visit(static_cast<Index>(offsets_[group]) * std::ssize(slopes_) + group);
    }
  }

 private:
  std::vector<double> slopes_;
  std::vector<double> offsets_;  ///< For each group, i / group_count of its steepest variable i.
};

/// Chooses the working set: the variables that violate the optimality conditions most, and the free variables that
/// joined the set most recently. Without the latter, each round would undo the work of the one before.
class Shrinker {
 public:
  /// `capacity` is at least 2.
  Shrinker(Index count, Index capacity);

  /// Whether every working set is the whole problem. That is quickest while its kernel matrix is so small that it stays
  /// in the processor's cache.
  [[nodiscard]] bool takes_all() const { return std::ssize(chosen_) <= std::min<Index>(capacity_, 1024); }

  /// The set starts small, which is cheapest while each variable needs only about one step. The solver lets it grow
  /// when variables need more, as they do when they depend strongly on each other.
  void reset_size() { size_ = std::min<Index>(96, capacity_); }
  void grow() { size_ = std::min(size_ + size_ / 4, capacity_); }

  /// Must be called whenever a variable's value or bounds change.
  void note(Index row, const Variable& variable, double epsilon);

  /// Returns the gap over all the variables, and finds the candidates for `choose`. `residuals` must have panel_width
  /// finite entries after the last variable's.
  Gap survey(std::span<const double> residuals);

  /// The next working set, from the last `survey`. It is in rising order, so that a kernel row is read from
  /// front to back, and is valid until the next call.
  std::span<const Index> choose(Gap gap);

  /// Removes the variables that are at 0 or at a bound from the list of recent members.
  void forget_bound(std::span<const Variable> variables);

 private:
  Index capacity_;
  Index size_ = 0;
  std::vector<double> shifts_above_;
  std::vector<double> shifts_below_;
  Steepest rising_;
  Steepest falling_;
  Indices recent_;  ///< The latest to join comes first.
  Indices queue_;
  Indices members_;
  std::vector<std::int32_t> chosen_;
};

}  // namespace foldwise::svm
