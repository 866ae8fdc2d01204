// Vectors of whatever width the target processor has.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <foldwise/rows.hpp>
#include <numeric>
#include <xsimd/xsimd.hpp>

namespace foldwise::trees {

using Floats = xsimd::batch<float>;
using Integers = xsimd::batch<std::int32_t>;

inline constexpr Index lanes = Floats::size;

/// `multiple` is a power of two.
constexpr Index rounded_up(Index count, Index multiple) { return (count + multiple - 1) & -multiple; }

/// Rounds up to a multiple of `lanes`, so that a loop over an array of that length needs no remainder.
constexpr Index whole_vectors(Index count) { return rounded_up(count, lanes); }

template <class Number>
xsimd::batch<Number> load(const Number* values) {
  return xsimd::batch<Number>::load_unaligned(values);
}

inline std::array<std::int32_t, lanes> as_array(Integers vector) {
  std::array<std::int32_t, lanes> values{};
  vector.store_unaligned(values.data());
  return values;
}

inline std::int32_t largest_lane(Integers vector) {
  const auto values = as_array(vector);
  std::int32_t largest = std::numeric_limits<std::int32_t>::min();
#pragma GCC unroll 1  // As a loop it compiles to a few shuffles. Unrolled, it would be a chain of comparisons.
  for (const std::int32_t value : values) largest = std::max(largest, value);
  return largest;
}

/// 0, 1, 2 ...
inline Integers lane_numbers() {
  std::array<std::int32_t, lanes> numbers{};
  std::iota(numbers.begin(), numbers.end(), 0);
  return load(numbers.data());
}

}  // namespace foldwise::trees
