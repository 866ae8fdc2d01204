// Limits on input, far above real use. docs/data.md states them.
#pragma once

#include <foldwise/rows.hpp>

namespace foldwise::limits {

inline constexpr Index columns = 250'000;
inline constexpr Index cell_bytes = 1 << 20;
inline constexpr Index line_bytes = 1 << 28;
inline constexpr Index classes = 1'000;
/// So that sums of squares stay finite.
inline constexpr double magnitude = 1e150;
/// A gzip file may expand this many times, or else to `small_gzip_bytes`.
inline constexpr Index gzip_ratio = 250;
inline constexpr Index small_gzip_bytes = 1 << 27;

}  // namespace foldwise::limits
