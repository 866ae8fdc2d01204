#pragma once

#include "data/column_roles.hpp"

namespace foldwise {

/// Chooses the features and their Content, once the columns have types. If the user named none, it takes every free
/// column except ids, dates and free text, which a note lists. Throws InvalidInput if none is left.
void choose_features(const Table& table, const Roles& roles, ColumnRoles& columns, Remarks& remarks);

}  // namespace foldwise
