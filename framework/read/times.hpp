#pragma once

#include "read/table.hpp"

namespace foldwise {

/// A column of numbers or dates as numbers that rise with time, one a row; NaN where it is missing. `date_order` is
/// "dmy", "mdy" or empty. Throws InvalidInput if a cell is no date, or if day and month cannot be told apart.
std::vector<double> read_times(const Table& table, Index column, const std::string& date_order);

}  // namespace foldwise
