#include "read/memory/sparse_rows.hpp"

#include <fmt/core.h>

#include <cmath>
#include <foldwise/errors.hpp>

#include "read/limits.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

Matrix::Entries checked_entries(const MemoryRows& rows, Index row) {
  const Matrix& matrix = rows.sparse;
  if (matrix.sparse.starts[row] >= 0 && matrix.sparse.ends[row] >= matrix.sparse.starts[row]) {
    const Matrix::Entries entries = matrix.entries(row);
    const std::span<const std::int32_t> columns = entries.columns;
    if (columns.empty() || (columns.front() >= 0 && columns.back() < matrix.columns &&
                            std::ranges::adjacent_find(columns, std::greater_equal()) == columns.end()))
      return entries;
  }
  throw InvalidInput(fmt::format("{}, row {}: the columns of its entries must rise, and lie from 0 to {}.",
                                 rows.header.source, row + 1, matrix.columns - 1));
}

}  // namespace

std::string huge_number_fault(const Table& table, Index row, Index column) {
  return table.place(row, column) +
         ": the value is infinite or beyond 1e150.\nCorrect it, or make it NaN for a missing one.";
}

std::map<Index, TableColumn> read_sparse_rows(const MemoryRows& rows, const Indices& dense, Table& table,
                                              std::map<Index, MemoryColumn>& made_dense) {
  std::map<Index, std::vector<double>> dense_cells;
  for (const Index column : dense) {
    if (!rows.columns.contains(column)) dense_cells[column].resize(table.rows);
  }
  std::map<Index, TableColumn> described;
  const auto about = [&](Index column) -> TableColumn& {
    const TableColumn plain{.name = table.names[column], .declared = true, .may_be_id = false, .sparse = true};
    return described.try_emplace(column, plain).first->second;
  };
  constexpr Index block_rows = 1024;
  table.sparse = std::make_shared<SparseCells>(table.rows, block_rows);
  for (Index row = 0; row < table.rows; ++row) {
    SparseCells::Block& block = table.sparse->block_of(row);
    const Matrix::Entries entries = checked_entries(rows, row);
    for (std::size_t entry = 0; entry < entries.values.size(); ++entry) {
      const Index column = rows.first_sparse + entries.columns[entry];
      const double value = entries.values[entry];
      if (const auto found = dense_cells.find(column); found != dense_cells.end()) {
        found->second[row] = value;
        continue;
      }
      if (value == 0) continue;
      block.columns.push_back(static_cast<std::int32_t>(column));
      block.values.push_back(value);
      if (std::isnan(value)) {
        about(column).gap_rows.push_back(row);
        ++about(column).missing;
      } else if (std::abs(value) > limits::magnitude && about(column).fault.empty()) {
        about(column).fault = huge_number_fault(table, row, column);
      }
    }
    block.starts.push_back(std::ssize(block.values));
  }
  for (auto& [column, cells] : dense_cells) (made_dense[column] = column_owning(std::move(cells))).may_be_id = false;
  return described;
}

}  // namespace foldwise
