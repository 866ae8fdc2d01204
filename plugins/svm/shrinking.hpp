// Chooses the few variables that a round of the solver works on.
#pragma once

#include "../numerics/simd.hpp"
#include "dual.hpp"

namespace foldwise::svm {

/// Nearly the steepest slopes on one side, from one pass without branches: variables are dealt into groups, and each
/// group keeps its steepest.
class Steepest {
 public:
  /// Looks for the largest sign * slope. The arrays run on for panel_width entries after the last variable.
  void find(Index group_count, double sign, std::span<const double> residuals, std::span<const double> shifts) {
    using Doubles = xsimd::batch<double>;
    const Index count = std::ssize(residuals) - numerics::panel_width;
    slopes_.resize(numerics::padded(group_count));
    deals_.resize(slopes_.size());
    for (Index group = 0; group < group_count; group += Doubles::size) {
      Doubles best(-infinity);
      Doubles best_deal(0.0);
      Doubles deal(0.0);
      for (Index at = group; at < count; at += group_count, deal += 1.0) {
        const Doubles slope = sign * (Doubles::load_unaligned(&residuals[at]) + Doubles::load_unaligned(&shifts[at]));
        best_deal = xsimd::select(slope > best, deal, best_deal);
        best = xsimd::max(best, slope);
      }
      best.store_unaligned(&slopes_[group]);
      best_deal.store_unaligned(&deals_[group]);
    }
    slopes_.resize(group_count);
  }

  [[nodiscard]] double largest() const { return as_eigen(slopes_).maxCoeff(); }

  template <class Visit>
  void for_each_above(double limit, Visit visit) const {
    for (Index group = 0; group < std::ssize(slopes_); ++group) {
      if (slopes_[group] > limit) visit(static_cast<Index>(deals_[group]) * std::ssize(slopes_) + group);
    }
  }

 private:
  std::vector<double> slopes_;
  std::vector<double> deals_;  ///< In which round of the dealing each slope came.
};

/// A working set is the worst violators of the optimality conditions, and the free variables that joined most recently.
/// Without those, rounds would undo each other's work.
class Shrinker {
 public:
  /// `capacity` is at least 2.
  Shrinker(Index count, Index capacity)
      : capacity_(capacity),
        shifts_above_(count + numerics::panel_width, -infinity),
        shifts_below_(count + numerics::panel_width, infinity),
        chosen_(count) {}

  /// A small set is cheapest while each variable settles in a step or so. A coupled problem needs a large one.
  void reset_size() { size_ = std::min<Index>(96, capacity_); }
  void grow() { size_ = std::min(size_ + size_ / 4, capacity_); }

  /// To be told of every change.
  void note(Index row, const Variable& variable, double epsilon) {
    shifts_above_[row] = variable.shift_above(epsilon);
    shifts_below_[row] = variable.shift_below(epsilon);
  }

  /// Looks at every variable, and readies `choose`. `residuals` run on for panel_width finite entries.
  Gap survey(std::span<const double> residuals) {
    const Index newcomers = std::max(size_ - std::ssize(recent_), size_ / 2);
    // An odd number of groups does not fall in step with classes that take turns.
    const Index group_count = (std::max<Index>(newcomers / 2, 1) - 1) | 1;
    rising_.find(group_count, 1, residuals, shifts_above_);
    falling_.find(group_count, -1, residuals, shifts_below_);
    return {.high = rising_.largest(), .low = -falling_.largest()};
  }

  /// Valid until `forget_bound`.
  std::span<const Index> choose(Gap gap) {
    queue_.resize(2 * size_);
    Index length = 0;
    const auto add = [&](Index row) {
      if (length < std::ssize(queue_) && std::exchange(chosen_[row], 1) == 0) queue_[length++] = row;
    };
    rising_.for_each_above(gap.low, add);
    falling_.for_each_above(-gap.high, add);
    std::for_each(recent_.begin(), recent_.end(), add);
    queue_.resize(length);
    for (const Index row : queue_) chosen_[row] = 0;
    recent_.swap(queue_);
    return std::span(recent_).first(std::min(size_, length));
  }

  void forget_bound(std::span<const Variable> variables) {
    std::erase_if(recent_, [&](Index row) { return !variables[row].is_free(); });
  }

 private:
  Index capacity_;
  Index size_ = 0;
  std::vector<double> shifts_above_;
  std::vector<double> shifts_below_;
  Steepest rising_;
  Steepest falling_;
  Indices recent_;  ///< The latest to join comes first.
  Indices queue_;
  std::vector<std::int32_t> chosen_;
};

}  // namespace foldwise::svm
