#pragma once

#include "read/workbook.hpp"

namespace foldwise {

/// A sheet as comma-separated text, with a record for each of its rows from the first.
struct SheetText {
  std::string text;
  Indices continued_lines;               ///< The lines that start inside a cell, in order.
  std::vector<std::string> cells_aside;  ///< The names of those above the table that lie in none of its columns.
  Index width = 0;
  Indices empty_rows;  ///< Those below the table's start, in order.
};

/// Stored numbers are written with `decimal` as their mark. The sheet must have a cell. Throws InvalidInput if it
/// spans too many empty cells, or if its text would be longer than `most_bytes`.
SheetText sheet_text(const Sheet& sheet, char decimal, double most_bytes);

}  // namespace foldwise
