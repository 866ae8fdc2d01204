// Vectors of whatever width the target processor has.
#pragma once

#include <cstdint>
#include <foldwise/rows.hpp>
#include <xsimd/xsimd.hpp>

namespace foldwise::trees {

using Floats = xsimd::batch<float>;
using Integers = xsimd::batch<std::int32_t>;

inline constexpr Index lanes = Floats::size;

/// Rounds up to a multiple of `lanes`, so that a loop over an array of that length needs no remainder.
constexpr Index whole_vectors(Index count) { return (count + lanes - 1) / lanes * lanes; }

template <class Number>
xsimd::batch<Number> load(const Number* values) {
  return xsimd::batch<Number>::load_unaligned(values);
}

}  // namespace foldwise::trees
