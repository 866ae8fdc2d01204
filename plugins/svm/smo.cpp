#include "smo.hpp"

#include <algorithm>
#include <bit>

namespace foldwise::svm {

using numerics::Floats;

namespace {

/// Stands in for an infinite slope.
constexpr float out_of_reach = 1e30F;

/// Overwrites the lowest bits of each value with its index, so that a plain maximum also gives the argmax. The
/// remaining precision is enough for choosing a pair.
Floats tag(Floats values, const float* places) {
  return (values & Floats(std::bit_cast<float>(static_cast<std::int32_t>(-Smo::most_variables)))) |
         numerics::load(places);
}

/// 1 / x within 13%, from the bits of x. That is enough for choosing a pair, and a division would take longer than all
/// the rest of the loop.
Floats rough_inverse(Floats x) {
  return xsimd::bitwise_cast<Floats>(numerics::Integers(0x7ef311c7) - xsimd::bitwise_cast<numerics::Integers>(x));
}

}  // namespace

void Smo::start(const WorkingSet& set, std::span<const Variable> variables, std::span<const double> residuals) {
  set_ = set;
  per_gap_ = 1 / set.gap.size();
  count_ = std::ssize(set.members);
  width_ = numerics::padded(count_);
  has_all_ = set.members.size() == variables.size();
  if (!has_all_ && kernel_.size() < count_ * width_) {
    const Index room = std::min(width_ + width_ / 2, most_variables);
    kernel_ = numerics::LargeArray(room * room);
  }
  while (std::ssize(places_) < width_)
    places_.push_back(std::bit_cast<float>(static_cast<std::int32_t>(places_.size())));
  variables_ = gather(variables, set.members);
  gathered_.assign(count_, 0);
  residuals_.assign(width_, 0);
  diagonal_.assign(width_, 0);
  shifts_above_.assign(width_, -out_of_reach);
  shifts_below_.assign(width_, out_of_reach);
  for (Index place = 0; place < count_; ++place) {
    residuals_[place] = in_gaps(residuals[set.members[place]] - set.gap.centre());
    set_shifts(place);
  }
  for (Index place = 0; place < count_; ++place) diagonal_[place] = set.kernel_rows[place][set.members[place]];
  least_curvature_ = std::max(1e-12F * largest_kernel(), 1e-25F);
}

Index Smo::run(double share) {
  const Index most_steps = 10 * width_;
  Index rising = descend(diagonal_.data(), diagonal_.data(), 0);
  for (Index steps = 0; steps < most_steps; ++steps) {
    const auto [falling, gap] = best_partner(rising);
    if (!(gap > share)) return steps;
    // Once each variable could have moved once, those that still move are strongly coupled. Taking 1.5 times the pair's
    // optimal step then saves about a third of the steps (successive over-relaxation).
    const double step = trade(rising, falling, 2 * steps > width_ ? 1.5 : 1);
    rising = descend(row(rising), row(falling), static_cast<float>(step * per_gap_));
  }
  return most_steps;
}

float Smo::largest_kernel() const { return Eigen::Map<const Eigen::VectorXf>(diagonal_.data(), count_).maxCoeff(); }

// The functions below make up the loop of `run`, and `inline` lets the compiler merge them into it.

inline float Smo::in_gaps(double slope) const {
  return static_cast<float>(std::clamp<double>(slope * per_gap_, -out_of_reach, out_of_reach));
}

inline void Smo::set_shifts(Index place) {
  shifts_above_[place] = in_gaps(variables_[place].shift_above(set_.epsilon));
  shifts_below_[place] = in_gaps(variables_[place].shift_below(set_.epsilon));
}

/// The kernel between one member and all the members. It is gathered from the member's full row when first needed.
inline const float* Smo::row(Index place) {
  if (has_all_) return set_.kernel_rows[place];
  float* values = kernel_.data() + place * width_;
  if (gathered_[place] == 0) {
    gathered_[place] = 1;
    const float* all = set_.kernel_rows[place];
#pragma GCC unroll 4
    for (Index other = 0; other < count_; ++other) values[other] = all[set_.members[other]];
    std::fill(values + count_, values + width_, 0.0F);
  }
  return values;
}

inline Index Smo::place_of_largest(Floats tagged) const {
  return std::min(std::bit_cast<std::int32_t>(numerics::largest(tagged)) & (most_variables - 1), count_ - 1);
}

/// Updates the residuals for a step between two variables, whose kernel rows are given. Returns the variable that now
/// has the steepest slope above.
inline Index Smo::descend(const float* rising_row, const float* falling_row, float step) {
  using numerics::load;
  float* residuals = residuals_.data();
  const float* shifts = shifts_above_.data();
  const float* places = places_.data();
  Floats steepest(-out_of_reach);
  for (Index at = 0, end = width_; at < end; at += numerics::lanes) {
    const Floats residual =
        xsimd::fma(Floats(step), load(falling_row + at) - load(rising_row + at), load(residuals + at));
    numerics::store(residuals + at, residual);
    steepest = xsimd::max(steepest, tag(residual + load(shifts + at), places + at));
  }
  return place_of_largest(steepest);
}

/// Returns the variable to pair with `rising`, which has the largest (difference in slope)^2 / curvature, and the
/// largest difference in slope, which is the present gap.
inline std::pair<Index, float> Smo::best_partner(Index rising) {
  using numerics::load;
  const float* kernel = row(rising);
  const Floats slope(residuals_[rising] + shifts_above_[rising]);
  const Floats own(diagonal_[rising]);
  const Floats zero(0.0F);
  Floats gap = zero;
  Floats best = zero;
  for (Index at = 0; at < width_; at += numerics::lanes) {
    const Floats difference = xsimd::max(slope - (load(&residuals_[at]) + load(&shifts_below_[at])), zero);
    const Floats curvature = xsimd::fma(Floats(-2.0F), load(kernel + at), own + load(&diagonal_[at]));
    const Floats gain = difference * difference * rough_inverse(xsimd::max(curvature, Floats(least_curvature_)));
    gap = xsimd::max(gap, difference);
    best = xsimd::max(best, tag(gain, &places_[at]));
  }
  return {place_of_largest(best), numerics::largest(gap)};
}

/// Lowers the variable `falling` and raises `rising` by the same amount, which it returns. That is `relaxation` times
/// the optimal step, or less if either would pass 0 or a bound.
inline double Smo::trade(Index rising, Index falling, double relaxation) {
  Variable& up = variables_[rising];
  Variable& down = variables_[falling];
  const double difference =
      (residuals_[rising] + shifts_above_[rising]) - (residuals_[falling] + shifts_below_[falling]);
  const double curvature = static_cast<double>(diagonal_[rising]) + diagonal_[falling] - 2.0 * row(rising)[falling];
  const double step =
      std::min({relaxation * difference * set_.gap.size() / std::max<double>(curvature, least_curvature_),
                up.stop_above() - up.value, down.value - down.stop_below()});
  up.move(step, up.stop_above());
  down.move(-step, down.stop_below());
  set_shifts(rising);
  set_shifts(falling);
  return step;
}

}  // namespace foldwise::svm
