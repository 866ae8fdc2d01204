#pragma once

#include "data/column_roles.hpp"

namespace foldwise {

struct Target {
  std::vector<std::string> classes;  ///< Empty for regression. Of two, the second is the positive one.
  std::vector<double> values;        ///< One for each of the rows asked for.
};

/// Decides between regression and classification, and reads the target at `rows`, which must all have one. Throws
/// InvalidInput.
Target read_target(const Table& table, const ColumnRoles& columns, std::span<const Index> rows, const Roles& roles,
                   Remarks& remarks);

/// The same for a test file, whose classes must be among the training file's.
std::vector<double> match_target(const Table& table, Index column, std::span<const Index> rows,
                                 const std::vector<std::string>& classes);

}  // namespace foldwise
