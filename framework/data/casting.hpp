#pragma once

#include "data/table.hpp"

namespace foldwise {

/// Which column of a table plays which role; -1 where none does.
struct Casting {
  Index target = -1;
  Index group = -1;
  Index time = -1;
  Index weight = -1;
  Index fold = -1;
  Indices features;
  std::vector<bool> categorical;  ///< For each column of the table.
};

/// Each entry is a column, or else a list of them with commas. Throws InvalidInput, which names `option`.
Indices listed_columns(const Table& table, const std::vector<std::string>& entries, std::string_view option);

/// Leaves out ids, dates and free text, with a note. Throws InvalidInput.
Casting cast_columns(const Table& table, const Roles& roles, Remarks& remarks);

}  // namespace foldwise
