#pragma once

#include <foldwise/rows.hpp>

namespace foldwise {

/// Calls visit(column, value) for each cell of a dense row, or each stored entry of a sparse one, by ascending column.
template <class Visit>
void for_each_cell(const Matrix& matrix, Index row, const Visit& visit) {
  if (!matrix.is_sparse()) {
    for (Index column = 0; column < matrix.columns; ++column) visit(column, matrix(row, column));
    return;
  }
  const auto [columns, values] = matrix.entries(row);
  for (std::size_t entry = 0; entry < values.size(); ++entry) visit(columns[entry], values[entry]);
}

}  // namespace foldwise
