#pragma once

#include "read/table_source.hpp"

namespace foldwise {

/// Which column of a table plays which role; -1 where none does.
struct ColumnRoles {
  Index target = -1;
  Index group = -1;
  Index time = -1;
  Index weight = -1;
  Index fold = -1;
  Indices features{};
  Indices unassigned{};             ///< If no feature was named: the columns that could be one.
  Indices predictions{};            ///< As in Roles.
  std::vector<bool> categorical{};  ///< For each column of the table.
  Index row = -1;

  /// Asks for the text of every column whose numbers may turn out to be levels or dates.
  [[nodiscard]] TableRequest request() const;
};

/// Each entry is a column, or else a list of them with commas. Throws InvalidInput, which mentions `option`.
Indices listed_columns(const TableHeader& header, const std::vector<std::string>& entries, std::string_view option);

/// The roles that the user named. It needs no rows, so a mistyped name stops a run before a large file is read. Throws
/// InvalidInput.
ColumnRoles named_roles(const TableHeader& header, const Roles& roles);

/// If no feature was named, takes all but ids, dates and free text, with a note. Throws InvalidInput if none is left.
void choose_features(const Table& table, ColumnRoles& columns, Remarks& remarks);

}  // namespace foldwise
