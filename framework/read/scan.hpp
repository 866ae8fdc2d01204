// The first pass over a table's records: every cell that can be a number becomes one, and each column is tallied.
#pragma once

#include "read/cells.hpp"
#include "read/file_text.hpp"
#include "read/syntax.hpp"

namespace foldwise {

/// How many of a column's cells were of each Cell::Kind, and the units and decimal marks that its numbers showed.
struct Tally {
  Index missing = 0;
  Index blanks = 0;
  Index quoted_gaps = 0;  ///< Those of the blanks that would be missing without their quotes.
  Index huge = 0;
  Index texts = 0;
  Index with_unit = 0;  ///< Numbers that have a unit.
  std::string unit;
  bool units_differ = false;
  unsigned marks = 0;

  void add(const Tally& other);
};

/// The records of a table, and how to read them. It is valid until the next call of FileText::text.
struct Body {
  Body(const FileText& file_text, const Layout& file_layout, std::vector<Record> rows, const ReadOptions& options);

  const FileText& source;
  const Layout& layout;
  std::vector<Record> records;
  const std::vector<std::string>& missing_words;  ///< The user's words for a missing value.
  std::vector<double> missing_numbers;            ///< Those of them that are numbers, so that -999 also covers -999.0.
  bool only_missing_words;                        ///< The built-in ones do not count.

  /// As in Syntax, but these two throw InvalidInput with the file and the line.
  void split(Index row, Fields& fields) const;
  void split_entries(Index row, Fields& fields) const;
  [[nodiscard]] std::string spelling(Index row, Index column) const;
  /// Classifies one cell of a record that has been split. A built-in missing word in quotes becomes a blank, since R
  /// writes the text "NA" with quotes and a missing value without.
  [[nodiscard]] Cell read(const Fields& fields, Index column, char thousands = 0) const;
  /// The same for a cell's trimmed text.
  [[nodiscard]] Cell read(std::string_view text, Index column, char thousands = 0, bool quoted = false) const;
  /// How many rows make a piece of work for one thread.
  [[nodiscard]] Index block_rows() const;
};

/// Fills the cells of every column, with NaN for anything that is not a number. The `written` columns keep their text.
std::vector<Tally> scan(const Body& body, const Indices& written, Table& table);

}  // namespace foldwise
