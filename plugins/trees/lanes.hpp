// Vectors of whatever width the target processor has.
#pragma once

#include <array>
#include <cstdint>
#include <foldwise/rows.hpp>
#include <xsimd/xsimd.hpp>

namespace foldwise::trees {

using Floats = xsimd::batch<float>;
using Integers = xsimd::batch<std::int32_t>;

inline constexpr Index lanes = Floats::size;

constexpr Index rounded_up(Index count, Index multiple) { return (count + multiple - 1) / multiple * multiple; }

/// Rounds up to a multiple of `lanes`, so that a loop over an array of that length needs no remainder.
constexpr Index whole_vectors(Index count) { return rounded_up(count, lanes); }

template <class Number>
xsimd::batch<Number> load(const Number* values) {
  return xsimd::batch<Number>::load_unaligned(values);
}

template <class Number>
std::array<Number, lanes> as_array(xsimd::batch<Number> vector) {
  std::array<Number, lanes> values{};
  vector.store_unaligned(values.data());
  return values;
}

}  // namespace foldwise::trees
