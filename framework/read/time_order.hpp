// Whether the order of a column of times rests on a guess. Times are given one a row, with NaN where one is missing.
#pragma once

#include "read/table.hpp"

namespace foldwise {

/// Whether two readings of the same cells put the rows in the same order, ties included.
bool same_order(std::span<const double> times, std::span<const double> others);

/// Whether `times` are in order, or are a few series in order that `others`, another reading of them, breaks up.
/// That is hardly chance, so it speaks for the reading that gave them.
bool is_more_orderly(std::span<const double> times, std::span<const double> others);

/// Whether two-digit years leave no doubt where their century starts. On a dial of 100 years, the stretch from the
/// last time round to the first must be over twice as long as any other without a time.
bool century_is_clear(std::span<const double> seconds);

/// A column of numbers may be dates such as 01.2019 or 31012024, which do not rise with time. Returns the patterns of
/// such readings, the likeliest first. It needs the column's written cells.
std::vector<std::string> rival_date_patterns(const TableColumn& column);

}  // namespace foldwise
