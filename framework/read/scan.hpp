// The first pass over a table's records: every cell that can be a number becomes one, and each column is tallied.
#pragma once

#include "read/cells.hpp"
#include "read/file_text.hpp"
#include "read/syntax.hpp"

namespace foldwise {

/// What a column's cells were.
struct Tally {
  Index missing = 0;
  Index blanks = 0;
  Index huge = 0;
  Index texts = 0;
  Index with_unit = 0;  ///< Numbers that carry one.
  std::string unit;
  bool units_differ = false;
  unsigned marks = 0;

  void add(const Tally& other);
};

/// The records of a table, and how to read them. It is good until the file's text moves on.
struct Body {
  Body(const FileText& file_text, const Layout& file_layout, std::vector<Record> rows,
       const std::vector<std::string>& na);

  const FileText& source;
  const Layout& layout;
  std::vector<Record> records;
  const std::vector<std::string>& missing_words;  ///< The user's.
  std::vector<double> missing_numbers;            ///< Those of them that are numbers, so that -999 also covers -999.0.

  /// Throws InvalidInput with the file and the line.
  void split(Index row, Fields& fields) const;
  [[nodiscard]] std::string spelling(Index row, Index column) const;
  [[nodiscard]] Cell read(std::string_view text, Index column, char thousands = 0) const;
  /// How many rows make a piece of work for one thread.
  [[nodiscard]] Index block_rows() const;
  void release(Index first_row, Index end_row) const;
};

/// Fills the cells of every column, with NaN for all that is no number, and keeps the text of the `written` ones.
std::vector<Tally> scan(const Body& body, const Indices& written, Table& table);

}  // namespace foldwise
