#pragma once

#include "data/column_roles.hpp"

namespace foldwise {

/// The rows that have a target, a weight other than 0, and no gap that the policy `missing` rules out. Notes count the
/// rows that are left out. Throws InvalidInput for a gap that can be neither filled nor dropped.
Indices usable_rows(const Table& table, const ColumnRoles& columns, Missing missing, Remarks& remarks);

}  // namespace foldwise
