#pragma once

#include "data/categories.hpp"
#include "data/data.hpp"

namespace foldwise {

/// Reads the features of a further file as the training file's were read: columns by name, levels by spelling.
class FeatureMatcher {
 public:
  /// Levels that are new are appended to `features`.
  explicit FeatureMatcher(std::vector<Feature>& features);

  /// Writes the table's `rows`, row-major, as in Data::values. Throws InvalidInput for a column that is absent, or
  /// that has text where numbers are due.
  void match(const Table& table, std::span<const Index> rows, double* values);

  /// Warns of the levels that were new, in all the tables so far.
  void report(Remarks& remarks) const;

 private:
  double level_code(std::size_t feature, const std::optional<std::string>& word);

  std::vector<Feature>& features_;
  std::vector<LevelFinder> finders_;
  Indices known_levels_;
  Indices new_cells_;
};

/// The columns of those names in a further file. Throws InvalidInput.
Indices matching_columns(const Table& table, const std::vector<std::string>& names);

/// Throws InvalidInput unless the column holds sound numbers, or nothing.
void require_numbers(const Table& table, Index column, std::string_view why);

/// NaN in a column that require_numbers accepts although it is text: one with nothing but words such as "-".
inline double number_at(const Table& table, Index row, Index column) {
  return table.columns[column].numeric ? table.at(row, column) : undefined;
}

}  // namespace foldwise
