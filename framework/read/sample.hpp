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
  /// Where the row before it ended, so before any empty rows.
  std::size_t gap_offset = 0;
  Index gap_line = 1;
  bool has_bare_cell = false;  ///< One that is neither empty nor in quotes.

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
  Index width = 0;              ///< The commonest.
  Index agreeing = 0;           ///< Rows of that width.
  Index numbers = 0;            ///< Among their cells.

  /// Rows of another width count against it, since a wrong delimiter cuts a quoted cell of two lines into two rows, and
  /// so can have more rows that agree.
  [[nodiscard]] Index regularity() const { return agreeing - (std::ssize(rows) - agreeing); }

  [[nodiscard]] double numeric_share() const {
    return static_cast<double>(numbers) / static_cast<double>(std::max<Index>(1, width * agreeing));
  }
};

/// By --delimiter, by a sep= line, or by whichever delimiter makes the most regular table.
Sample take_sample(const Top& top);

}  // namespace foldwise
