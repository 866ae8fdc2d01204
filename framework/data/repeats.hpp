#pragma once

#include "data/column_roles.hpp"
#include "data/data.hpp"

namespace foldwise {

/// Looks at every column of the table, also those that were dropped or left out, since a subject leaks through its
/// other columns just as well. `data` has the targets and the roles of those `rows`.
Repeats find_repeats(const Table& table, const ColumnRoles& columns, std::span<const Index> rows, const Data& data);

}  // namespace foldwise
