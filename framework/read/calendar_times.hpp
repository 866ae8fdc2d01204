// Dates as features, where the day and the hour matter and not only the order of the rows.
#pragma once

#include <foldwise/host/dataset.hpp>

#include "read/date_form.hpp"
#include "read/table.hpp"

namespace foldwise {

/// Seconds since 1970 by the clock that was written, one a row, with NaN for a gap. A column of numbers needs its
/// written cells, unless it comes from memory; then it holds such seconds already.
///
/// What `options` leave open is taken from `form`, and what that leaves open too is detected. `form` then says how
/// these dates were read. Throws InvalidInput if a cell is no date, or if its reading would be a guess.
std::vector<double> read_calendar_times(const Table& table, Index column, const ReadOptions& options, DateForm& form);

/// Whether a word such as "-" or "none" stands for a gap among dates, as it does among numbers.
bool is_gap_among_dates(const std::string& word);

}  // namespace foldwise
