#pragma once

#include <foldwise/rows.hpp>
#include <xsimd/xsimd.hpp>

namespace foldwise::linear {

/// As many doubles as a vector of the target processor holds.
using Batch = xsimd::batch<double>;
inline constexpr Index lanes = Batch::size;

/// Loads `lanes` floats and converts them to doubles.
inline Batch widened(const float* values) {
#if XSIMD_WITH_AVX512F
  return _mm512_cvtps_pd(_mm256_loadu_ps(values));
#elif XSIMD_WITH_AVX
  return _mm256_cvtps_pd(_mm_loadu_ps(values));
#else
  return Batch::load_unaligned(values);
#endif
}

}  // namespace foldwise::linear
