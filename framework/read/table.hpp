#pragma once

#include "read/column.hpp"
#include "read/remarks.hpp"
#include "read/sparse_cells.hpp"

namespace foldwise {

/// What is known of a table before its rows are read.
struct TableHeader {
  std::string source{};  ///< What messages call it, such as a file's path.
  std::vector<std::string> names{};
  bool named = true;          ///< Otherwise the names were made up, or taken from the training table.
  Index default_target = -1;  ///< The column that is the target by the format's convention, or -1.
  bool sheet = false;         ///< Messages say "row" and not "line", as for a workbook or a table in memory.
  bool in_memory = false;     ///< The caller chose whether each column is numbers or text, which a file cannot.

  [[nodiscard]] Index width() const { return std::ssize(names); }

  /// The column of that name, or else the only one that matches when letter case is ignored; or -1.
  [[nodiscard]] Index find(std::string_view name) const;
  /// The same, or by its number from 1. Throws InvalidInput, which mentions `option` and lists the columns.
  [[nodiscard]] Index require(const std::string& name, std::string_view option) const;
};

/// Typed columns, before any has a role.
struct Table : TableHeader {
  TableColumns columns{};
  Index rows = 0;
  Indices lines{};                                  ///< Where each row starts, if the source has lines.
  std::vector<std::vector<std::string>> preview{};  ///< The first rows as written, if the source was asked for them.
  Remarks remarks{};
  std::shared_ptr<SparseCells> sparse{};  ///< Null unless some columns are sparse.

  [[nodiscard]] Index line(Index row) const { return lines.empty() ? row + 1 : lines[row]; }
  /// 'SOURCE, line N, column "NAME"'
  [[nodiscard]] std::string place(Index row, Index column) const;
  /// The same, and then the cell's word: 'SOURCE, line N, column "NAME": "WORD"'
  [[nodiscard]] std::string quote(Index row, Index column) const;
};

}  // namespace foldwise
