#pragma once

#include "simd.hpp"

namespace foldwise::numerics {

inline constexpr float float_infinity = std::numeric_limits<float>::infinity();

inline Index count_up_to(std::span<const float> values, float limit) {
  std::int32_t count = 0;
  for (const float value : values) count += value <= limit ? 1 : 0;
  return count;
}

/// An upper bound on the `rank`-th smallest value: at least `rank` values are at or below it and, ties apart, at most
/// `rank + slack`. It is infinite if fewer than `rank` values are finite. The length of `values` must be a multiple of
/// panel_width. It bisects and counts without branches, which is several times faster than std::nth_element.
inline float bound_on_rank(std::span<const float> values, Index rank, Index slack) {
  Floats negated_lows(-float_infinity);
  Floats highs(-float_infinity);
  for (Index first = 0; first < std::ssize(values); first += lanes) {
    const Floats some = load(&values[first]);
    negated_lows = xsimd::max(negated_lows, -some);
    highs = xsimd::max(highs, xsimd::select(some < Floats(float_infinity), some, Floats(-float_infinity)));
  }
  float low = -largest(negated_lows);
  float high = largest(highs);
  if (count_up_to(values, low) >= rank) return low;
  if (count_up_to(values, high) < rank) return float_infinity;
  while (true) {
    const float middle = low / 2 + high / 2;
    if (!(low < middle && middle < high)) return high;
    const Index count = count_up_to(values, middle);
    if (count >= rank && count <= rank + slack) return middle;
    (count < rank ? low : high) = middle;
  }
}

}  // namespace foldwise::numerics
