#include "shrinking.hpp"

#include <utility>

namespace foldwise::svm {

void Steepest::find(Index group_count, double sign, std::span<const double> residuals, std::span<const double> shifts) {
  using Doubles = xsimd::batch<double>;
  const Index count = std::ssize(residuals) - numerics::panel_width;
  slopes_.resize(numerics::padded(group_count));
  offsets_.resize(slopes_.size());
  for (Index group = 0; group < group_count; group += Doubles::size) {
    Doubles best(-infinity);
    Doubles best_offset(0.0);
    Doubles offset(0.0);
    for (Index at = group; at < count; at += group_count, offset += 1.0) {
      const Doubles slope = sign * (Doubles::load_unaligned(&residuals[at]) + Doubles::load_unaligned(&shifts[at]));
      best_offset = xsimd::select(slope > best, offset, best_offset);
      best = xsimd::max(best, slope);
    }
    best.store_unaligned(&slopes_[group]);
    best_offset.store_unaligned(&offsets_[group]);
  }
  slopes_.resize(group_count);
}

double Steepest::largest() const { return as_eigen(slopes_).maxCoeff(); }

Shrinker::Shrinker(Index count, Index capacity)
    : capacity_(capacity),
      shifts_above_(count + numerics::panel_width, -infinity),
      shifts_below_(count + numerics::panel_width, infinity),
      members_(first_indices(count)),
      chosen_(count) {}

void Shrinker::note(Index row, const Variable& variable, double epsilon) {
  shifts_above_[row] = variable.shift_above(epsilon);
  shifts_below_[row] = variable.shift_below(epsilon);
}

Gap Shrinker::survey(std::span<const double> residuals) {
  const Index newcomers = std::max(size_ - std::ssize(recent_), size_ / 2);
  // The number of groups is odd. If the rows alternate between two classes, an even number would put only one class
  // in each group.
  const Index group_count = (std::max<Index>(newcomers / 2, 1) - 1) | 1;
  rising_.find(group_count, 1, residuals, shifts_above_);
  falling_.find(group_count, -1, residuals, shifts_below_);
  return {.high = rising_.largest(), .low = -falling_.largest()};
}

std::span<const Index> Shrinker::choose(Gap gap) {
  if (takes_all()) return members_;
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
  members_.assign(recent_.begin(), recent_.begin() + std::min(size_, length));
  std::ranges::sort(members_);
  return members_;
}

void Shrinker::forget_bound(std::span<const Variable> variables) {
  std::erase_if(recent_, [&](Index row) { return !variables[row].is_free(); });
}

}  // namespace foldwise::svm
