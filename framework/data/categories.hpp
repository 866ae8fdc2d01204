#pragma once

#include <map>
#include <unordered_map>

#include "read/table.hpp"

namespace foldwise {

/// A column as categories, in an order that does not depend on the order of the rows.
struct Categories {
  std::vector<std::string> levels;
  std::vector<double> codes;  ///< One a row of the table: an index of a level, or NaN.
};

/// Numbers are one level if their values are equal, as 1 and 1.0 are. Words that differ only in letter case are merged
/// if the odd spellings are under a fifth of their cells.
Categories categories_of(const Table& table, Index column, Remarks& remarks);

/// Finds the training level that a word of another table stands for. It tries the word as written, then normalized,
/// then ignoring letter case, then as a number.
class LevelFinder {
 public:
  explicit LevelFinder(const std::vector<std::string>& levels);

  /// -1 if there is none.
  [[nodiscard]] Index find(const std::string& word) const;
  void add(const std::string& word, Index level) { exact_[word] = level; }

 private:
  std::unordered_map<std::string, Index> exact_;
  std::unordered_map<std::string, Index> folded_;  ///< -1 where levels differ only in case.
  std::map<double, Index> by_value_;
};

}  // namespace foldwise
