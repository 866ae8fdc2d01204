#pragma once

#include <functional>

#include "data/read/syntax.hpp"
#include "system/memory.hpp"

namespace foldwise {

struct TableColumn : Declaration {
  /// Its cells are numbers; otherwise they are indices into `words`. A missing cell is NaN either way.
  bool numeric = true;
  std::vector<std::string> words{};  ///< Sorted.
  Index missing = 0;
  Index blanks = 0;   ///< Of the missing cells among numbers: words such as "none", which could be levels.
  Index numbers = 0;  ///< Cells that read as numbers, also in a column of text.
  std::string unit{};
  /// Why its numbers cannot be trusted, as a whole message. It matters only if they are used.
  std::string fault{};
};

/// A file's cells, typed column by column, before any has a role.
struct Table {
  std::string file;
  Precedent form;  ///< Its `target` is the one that the format suggests.
  std::vector<TableColumn> columns;
  Index rows = 0;
  Buffer cells;  ///< Row-major.
  Remarks remarks;

  /// A row's cells as written, whether a text stands for a missing value, and a row's line. They work only while the
  /// reader that made the table has not moved on.
  std::function<void(Index row, Fields& fields)> spell;
  std::function<bool(std::string_view text, Index column)> means_missing;
  std::function<Index(Index row)> line;

  [[nodiscard]] Index width() const { return std::ssize(columns); }
  [[nodiscard]] double& at(Index row, Index column) const { return cells.data()[row * width() + column]; }
  [[nodiscard]] std::string spelling(Index row, Index column) const;
  /// A cell as a category, whatever its column's type; nothing if it is missing.
  [[nodiscard]] std::optional<std::string> word(Index row, Index column) const;

  /// 'FILE, line N, column "NAME"'
  [[nodiscard]] std::string place(Index row, Index column) const;

  /// The column of that name, exactly or else but for letter case; or -1.
  [[nodiscard]] Index find(std::string_view name) const;
  /// The same, or by its number from 1. Throws InvalidInput, which names `option` and lists the columns.
  [[nodiscard]] Index require(const std::string& name, std::string_view option) const;
};

}  // namespace foldwise
