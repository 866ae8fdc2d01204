// The slices into which a column cuts the rows, for the error in each.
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

/// For the rows of the parts, end to end. Throws InvalidInput.
Slicing slicing_of(std::span<const ColumnPart> parts, const ReadOptions& options);

}  // namespace foldwise
