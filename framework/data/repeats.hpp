#pragma once

#include "data/column_roles.hpp"
#include "data/data.hpp"

namespace foldwise {

/// Looks for columns that show the rows to be dependent. It includes columns that were dropped or left out, since a
/// subject's rows leak through its other features even without its id. `data` must already have the targets, groups,
/// times and folds of `rows`.
Repeats find_repeats(const Table& table, const ColumnRoles& columns, std::span<const Index> rows, const Data& data);

}  // namespace foldwise
