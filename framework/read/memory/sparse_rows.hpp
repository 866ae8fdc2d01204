#pragma once

#include "read/memory/rows.hpp"

namespace foldwise {

/// Copies the sparse matrix of `rows` into table.sparse. Returns the columns that have gaps or faults, and so need a
/// TableColumn of their own. The columns listed in `dense` are expanded into `made_dense` instead.
std::map<Index, TableColumn> read_sparse_rows(const MemoryRows& rows, const Indices& dense, Table& table,
                                              std::map<Index, MemoryColumn>& made_dense);

/// The fault of a column with an infinite number in that row.
std::string huge_number_fault(const Table& table, Index row, Index column);

}  // namespace foldwise
