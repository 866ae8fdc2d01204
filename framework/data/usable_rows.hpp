#pragma once

#include "data/column_roles.hpp"

namespace foldwise {

/// The rows that have a target, a weight above 0, and no gap that `missing` rules out. Every row that goes is counted
/// in a note. Throws InvalidInput for a gap that can be neither filled nor dropped.
Indices usable_rows(const Table& table, const ColumnRoles& columns, Missing missing, Remarks& remarks);

}  // namespace foldwise
