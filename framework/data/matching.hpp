#pragma once

#include "data/categories.hpp"
#include "data/data.hpp"

namespace foldwise {

/// The cells of one categorical feature that are unlike any in training.
struct Novelties {
  Index levels = 0;
  std::string first_level{};
  Index gaps = 0;

  /// Warns of them. `fate` is a clause that says what the model makes of such a cell, or nothing.
  void report(const std::string& feature, std::string_view fate, Remarks& remarks) const;
};

/// Reads the features of a further table as the training table's were read: columns by name, levels by spelling.
class FeatureMatcher {
 public:
  /// Levels that are new are appended to `features`. What `options` say of dates comes before what the features do.
  explicit FeatureMatcher(std::vector<Feature>& features, ReadOptions options = {});

  /// The column of each feature. Throws InvalidInput for one that is absent.
  [[nodiscard]] Indices columns_in(const TableHeader& header) const;

  /// Adds what `match` needs of those columns, which are one for each feature.
  void add_needs(const Indices& columns, TableRequest& request) const;

  /// The cells of each feature, as a FeatureStore holds them; they are good for `rows` only. Free text is appended to
  /// `texts`. Throws InvalidInput for a column that has text where numbers or dates are due.
  FeatureStore::Columns match(const Table& table, const Indices& columns, std::span<const Index> rows,
                              std::vector<std::string>& texts);

  /// Warns of what training never saw, in all the cells so far. `fate` is as for Novelties.
  void report(Remarks& remarks, std::string_view fate = {}) const;

 private:
  /// What training saw of one feature, and what has come since.
  struct Watch {
    LevelFinder finder;
    Index known_levels;
    bool knew_gaps;
    Novelties novelties{};
    std::optional<std::string> other_unit{};
    std::string doubt{};
  };

  Watch& watch_of(std::size_t feature);
  /// What a FeatureStore holds for a cell of a categorical feature, which occurs that many times.
  double level_code(std::size_t feature, const std::optional<std::string>& word, Index count = 1);
  FeatureStore::SparseFeature match_sparse(const Table& table, Index column, std::span<const Index> rows,
                                           std::size_t feature);
  Cells match_levels(const Table& table, const TableColumn& column, std::span<const Index> rows, std::size_t feature);
  Cells match_numbers(const Table& table, Index column, std::size_t feature);
  void require_like_training(const Table& table, Index column, std::size_t feature);
  void match_unit(const Table& table, Index column, std::size_t feature);

  std::vector<Feature>& features_;
  ReadOptions options_;
  std::map<std::size_t, Watch> watches_;  ///< Only of the features that need one, since there may be millions.
};

/// The Feature of each side column, for a matcher.
std::vector<Feature> columns_of(const std::vector<Side>& sides);

/// Appends the texts of a column to `texts`, and gives each row the index of its own. A column of numbers needs its
/// written cells.
Cells text_cells(const TableColumn& column, std::vector<std::string>& texts);

/// The columns of those names in a further file. Throws InvalidInput.
Indices matching_columns(const TableHeader& header, const std::vector<std::string>& names);

/// Throws InvalidInput unless the column holds sound numbers, or nothing.
void require_numbers(const Table& table, Index column, std::string_view why);

/// NaN in a column that require_numbers accepts although it is text: one with nothing but words such as "-".
inline double number_at(const Table& table, Index row, Index column) {
  return table.columns[column].numeric() ? table.columns[column].cells[row] : undefined;
}

}  // namespace foldwise
