// The first rows of a delimited file, and which delimiter they show.
#pragma once

#include <algorithm>

#include "read/cells.hpp"
#include "read/syntax.hpp"

namespace foldwise {

struct SampleRow {
  std::vector<std::string> cells;
  std::vector<Cell::Kind> kinds;
  std::size_t offset;
  Index line;
  bool comment;  ///< It starts with #, which is taken off its first cell.
  /// Where the previous row ended, and so where any empty rows before this one start.
  std::size_t gap_offset = 0;
  Index gap_line = 1;
  bool has_bare_cell = false;  ///< Some cell is neither empty nor in quotes.

  [[nodiscard]] Index width() const { return std::ssize(cells); }
  /// Without the empty cells at its end.
  [[nodiscard]] Index used_width() const;
  [[nodiscard]] Index count(Cell::Kind kind) const;
  /// A lone # among blanks has no cell at all.
  [[nodiscard]] bool starts_with(Cell::Kind kind) const { return !kinds.empty() && kinds[0] == kind; }
};

struct Sample {
  char delimiter = ',';
  std::vector<SampleRow> rows;  ///< Without the empty ones.
  Index width = 0;              ///< The most common number of cells in a row.
  Index agreeing = 0;           ///< How many rows have that width.
  Index numbers = 0;            ///< How many cells of those rows are numbers.

  /// Agreeing rows less the others. Agreeing rows alone could favour a wrong delimiter, which cuts a quoted cell of two
  /// lines into two rows.
  [[nodiscard]] Index regularity() const { return agreeing - (std::ssize(rows) - agreeing); }

  [[nodiscard]] double numeric_share() const {
    return static_cast<double>(numbers) / static_cast<double>(std::max<Index>(1, width * agreeing));
  }
};

/// Splits the first rows with the user's delimiter, else that of a sep= line, else whichever makes the most regular
/// table.
Sample take_sample(const Top& top);

}  // namespace foldwise
