// Single-precision vectors of whatever width the target processor has.
#pragma once

#include <algorithm>
#include <array>
#include <foldwise/eigen.hpp>
#include <vector>
#include <xsimd/xsimd.hpp>

namespace foldwise::numerics {

using Floats = xsimd::batch<float>;
using FloatMatrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

inline constexpr Index lanes = Floats::size;
/// Arrays are padded to a multiple of this, so that no loop needs a remainder and no layout depends on the processor.
inline constexpr Index panel_width = 16;
static_assert(panel_width % lanes == 0);

/// How many pieces of at most `size` make up `count`.
constexpr Index pieces(Index count, Index size) { return (count + size - 1) / size; }
constexpr Index padded(Index count) { return pieces(count, panel_width) * panel_width; }

using Integers = xsimd::batch<std::int32_t>;

/// Starts at a cache line, so that no load of a whole vector straddles two.
template <class Number>
using AlignedVector = std::vector<Number, xsimd::aligned_allocator<Number, 64>>;

inline Floats load(const float* values) { return Floats::load_unaligned(values); }
inline void store(float* values, Floats vector) { vector.store_unaligned(values); }

/// Copies whole vectors, so the rows of `from` must be padded, and those of `to` at least as long.
inline void copy_row(const FloatMatrix& from, Index from_row, FloatMatrix& to, Index to_row) {
  const float* source = from.data() + from_row * from.cols();
  float* destination = to.data() + to_row * to.cols();
  for (Index at = 0, end = from.cols(); at < end; at += lanes) store(destination + at, load(source + at));
}

/// Bit l is set if values[l] < limit, for each lane l.
inline std::uint32_t lanes_below(const float* values, float limit) {
  [[maybe_unused]] const auto below = load(values) < Floats(limit);
#if XSIMD_WITH_AVX512F
  return below.data;
#elif XSIMD_WITH_AVX
  return _mm256_movemask_ps(below);
#elif XSIMD_WITH_SSE2
  return _mm_movemask_ps(below);
#else
  std::uint32_t bits = 0;
  for (Index lane = 0; lane < lanes; ++lane) bits |= (values[lane] < limit ? 1U : 0U) << lane;
  return bits;
#endif
}

inline float largest(Floats vector) {
#if XSIMD_WITH_AVX512F
  return _mm512_reduce_max_ps(vector);
#else
  std::array<float, lanes> values{};
  store(values.data(), vector);
  for (Index half = lanes / 2; half > 0; half /= 2) {
    for (Index lane = 0; lane < half; ++lane) values[lane] = std::max(values[lane], values[lane + half]);
  }
  return values[0];
#endif
}

/// 2^x for x <= 0, with a relative error below 3e-7. The result is at least 2^-60, so that nothing computed from it
/// is subnormal. It handles no special cases, and so takes a third of the time of xsimd::exp.
inline Floats power_of_two(Floats x) {
  constexpr std::array taylor{1.5403530e-4F, 1.3333558e-3F, 9.6181291e-3F, 5.5504109e-2F,
                              0.24022651F,   0.69314718F,   1.0F};
  const Floats rounder(0x1.8p23F);  // Adding it leaves the nearest integer in the lowest bits.
  x = xsimd::max(x, Floats(-60.0F));
  const Floats rounded = x + rounder;
  const Floats fraction = x - (rounded - rounder);
  Floats power(taylor[0]);
  for (std::size_t term = 1; term < taylor.size(); ++term) power = xsimd::fma(power, fraction, Floats(taylor[term]));
  return xsimd::bitwise_cast<Floats>(xsimd::bitwise_cast<Integers>(power) +
                                     (xsimd::bitwise_cast<Integers>(rounded) << 23));
}

}  // namespace foldwise::numerics
