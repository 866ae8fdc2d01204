#pragma once

#include "data/column_roles.hpp"

namespace foldwise {

/// Settles the features and their content, once the columns have types. If no feature was named, it takes all but ids,
/// dates and free text, with a note. Throws InvalidInput if none is left.
void choose_features(const Table& table, const Roles& roles, ColumnRoles& columns, Remarks& remarks);

}  // namespace foldwise
