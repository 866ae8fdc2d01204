#pragma once

#include <foldwise/rows.hpp>
#include <xsimd/xsimd.hpp>

namespace foldwise::linear {

/// As many doubles as a vector of the target processor holds.
using Batch = xsimd::batch<double>;
inline constexpr Index lanes = Batch::size;

}  // namespace foldwise::linear
