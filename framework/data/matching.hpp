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

  /// One cell of a categorical feature, as in Data::values.
  double level_code(std::size_t feature, const std::optional<std::string>& word);

  /// Warns of what training never saw, in all the cells so far.
  void report(Remarks& remarks) const;

 private:
  /// What training saw of one feature, and what has come since.
  struct Watch {
    LevelFinder finder;
    Index known_levels;
    bool knew_gaps;
    Index new_cells = 0;
    Index new_gaps = 0;
    std::optional<std::string> other_unit{};
  };

  void match_unit(const Table& table, Index column, std::size_t feature);

  std::vector<Feature>& features_;
  std::vector<Watch> watches_;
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
