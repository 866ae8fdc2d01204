// Cuts the rows into slices by one column, so that the option `by` can report the error in each.
#pragma once

#include "read/table_source.hpp"

namespace foldwise {

struct Slicing {
  std::string column;
  std::vector<std::string> levels{};  ///< In order. A column of many numbers or dates has ranges.
  Indices level_of_row{};
};

/// Some rows of one column, which has its written cells.
struct ColumnPart {
  const Table& table;
  Index column;
  std::span<const Index> rows;
};

/// The slices of the rows of all `parts`, one part after another. Throws InvalidInput.
Slicing slicing_of(std::span<const ColumnPart> parts, const ReadOptions& options);

}  // namespace foldwise
