#pragma once

#include "read/memory/rows.hpp"

namespace foldwise {

/// Gives `table` the cells of the sparse matrix of `rows`. Returns those of its columns that need a TableColumn of
/// their own, since they have gaps or faults. The `dense` ones are left out, and are added to `made_dense` with their
/// cells.
std::map<Index, TableColumn> read_sparse_rows(const MemoryRows& rows, const Indices& dense, Table& table,
                                              std::map<Index, MemoryColumn>& made_dense);

/// The fault of a column with an infinite number in that row.
std::string huge_number_fault(const Table& table, Index row, Index column);

}  // namespace foldwise
