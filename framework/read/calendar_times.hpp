// Reads dates as features, where the day and the hour matter. For the order of the rows alone, see times.hpp.
#pragma once

#include <foldwise/host/dataset.hpp>

#include "read/date_form.hpp"
#include "read/table.hpp"

namespace foldwise {

/// Seconds since 1970 in local time as written (an offset from UTC is not subtracted), one a row, with NaN for a gap. A
/// column of numbers needs its written cells, except from an ArraySource, whose numbers are such seconds already.
///
/// The order, pattern and century come from `options`, else from `form`, and else are detected. `form` is updated to
/// what was used. Throws InvalidInput if a cell is not a date, or if the dates are ambiguous.
std::vector<double> read_calendar_times(const Table& table, Index column, const ReadOptions& options, DateForm& form);

/// Whether a word such as "-" or "none" stands for a gap among dates, as it does among numbers.
bool is_gap_among_dates(const std::string& word);

}  // namespace foldwise
