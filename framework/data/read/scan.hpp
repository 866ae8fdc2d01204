// The first pass over a table's records: every cell that can be a number becomes one, and each column is tallied.
#pragma once

#include "data/read/cells.hpp"
#include "data/read/source.hpp"
#include "data/table.hpp"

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

/// The records of a table, and how to read them.
struct Body {
  std::shared_ptr<const Source> source;
  std::shared_ptr<const Layout> layout;
  std::vector<Record> records;
  std::vector<std::string> missing_words;  ///< The user's.
  std::vector<double> missing_numbers;     ///< Those of them that are numbers, so that -999 also covers -999.0.

  /// Throws InvalidInput with the file and the line.
  void split(Index row, Fields& fields) const;
  [[nodiscard]] Cell read(std::string_view text, Index column, char thousands = 0) const;
  /// How many rows make a piece of work for one thread.
  [[nodiscard]] Index block_rows() const;
  void release(Index first_row, Index end_row) const;
};

/// Fills `table.cells`, with NaN for all that is no number.
std::vector<Tally> scan(const Body& body, Table& table);

}  // namespace foldwise
