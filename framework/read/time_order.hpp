// Evidence on whether the order of a column of times is ambiguous. Times are one a row, with NaN for a gap.
#pragma once

#include "read/table.hpp"

namespace foldwise {

/// Whether two readings of the same cells put the rows in the same order, ties included.
bool same_order(std::span<const double> times, std::span<const double> others);

/// Whether `times` are sorted, or form a few sorted runs that `others`, another reading of the same cells, breaks up.
/// That is unlikely by chance, so it favours the reading that gave `times`.
bool is_more_orderly(std::span<const double> times, std::span<const double> others);

/// Whether the century of two-digit years is clear. Put the times on a circle of 100 years: the gap from the last round
/// to the first must be more than twice as long as any other gap.
bool century_is_clear(std::span<const double> seconds);

/// A column of numbers may hold dates such as 01.2019 or 31012024, which do not sort as numbers do. Returns the date
/// patterns that fit it and give another order, the likeliest first. It needs the column's written cells.
std::vector<std::string> rival_date_patterns(const TableColumn& column);

}  // namespace foldwise
