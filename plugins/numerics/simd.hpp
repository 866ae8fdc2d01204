// Single-precision vectors of whatever width the target processor has.
#pragma once

#include <algorithm>
#include <array>
#include <foldwise/eigen.hpp>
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

inline Floats load(const float* values) { return Floats::load_unaligned(values); }
inline void store(float* values, Floats vector) { vector.store_unaligned(values); }

inline float largest(Floats vector) {
  std::array<float, lanes> values{};
  store(values.data(), vector);
  for (Index half = lanes / 2; half > 0; half /= 2) {
    for (Index lane = 0; lane < half; ++lane) values[lane] = std::max(values[lane], values[lane + half]);
  }
  return values[0];
}

}  // namespace foldwise::numerics
