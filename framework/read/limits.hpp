// Limits on input, far above real use. docs/data.md states them.
#pragma once

#include <algorithm>
#include <foldwise/rows.hpp>

namespace foldwise::limits {

inline constexpr Index columns = 250'000;
/// The limit on columns for a sparse table.
inline constexpr Index sparse_columns = 5'000'000;
inline constexpr Index cell_bytes = 1 << 20;
inline constexpr Index line_bytes = 1 << 28;
inline constexpr Index classes = 1'000;
/// So that sums of squares stay finite.
inline constexpr double magnitude = 1e150;
/// From 1970 to the year 10000.
inline constexpr double date_seconds = 253'402'300'800;
/// A gzip file may expand this many times, or to `small_gzip_bytes` if that is more.
inline constexpr Index gzip_ratio = 250;
inline constexpr Index small_gzip_bytes = 1 << 27;
/// A workbook may expand this many times, and a sheet may span this many cells for each value that it has.
inline constexpr Index workbook_ratio = 100;
/// A sheet may span this many cells however few values it has.
inline constexpr Index small_sheet_cells = 20'000'000;

/// How far a workbook of that size may expand.
constexpr double workbook_bytes(std::size_t zipped) {
  return static_cast<double>(std::max(small_gzip_bytes, workbook_ratio * static_cast<Index>(zipped)));
}

}  // namespace foldwise::limits
