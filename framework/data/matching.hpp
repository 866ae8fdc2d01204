#pragma once

#include "data/categories.hpp"
#include "data/data.hpp"

namespace foldwise {

/// Counts the cells of one categorical feature that training never saw: new levels, and gaps where it had none.
struct Novelties {
  Index levels = 0;
  std::string first_level{};
  Index gaps = 0;

  /// Adds the warnings. `fate` is a clause that says how the model treats such a cell, or is empty.
  void report(const std::string& feature, std::string_view fate, Remarks& remarks) const;
};

/// Reads the features of a test table, or of rows to predict, as the training table's were read. Columns are matched by
/// name, and levels by spelling.
class FeatureMatcher {
 public:
  /// New levels are appended to `features`. For dates, `options` take precedence over each feature's DateForm.
  explicit FeatureMatcher(std::vector<Feature>& features, ReadOptions options = {});

  /// The column of each feature. Throws InvalidInput for one that is absent.
  [[nodiscard]] Indices columns_in(const TableHeader& header) const;

  /// Adds to `request` what `match` will need of `columns`, which has one column for each feature.
  void add_needs(const Indices& columns, TableRequest& request) const;

  /// The cells of each feature, coded as a FeatureStore holds them, and valid only at `rows`. Free text is appended to
  /// `texts`. Throws InvalidInput for a column that has text where numbers or dates are expected.
  FeatureStore::Columns match(const Table& table, const Indices& columns, std::span<const Index> rows,
                              std::vector<std::string>& texts);

  /// Warns of what training never saw, in all the tables matched so far. `fate` is as for Novelties::report.
  void report(Remarks& remarks, std::string_view fate = {}) const;

 private:
  /// What training saw of one feature, and what has been new since.
  struct Watch {
    LevelFinder finder;
    Index known_levels;
    bool knew_gaps;
    Novelties novelties{};
    std::optional<std::string> other_unit{};
    std::string doubt{};
  };

  Watch& watch_of(std::size_t feature);
  /// The code of a categorical cell, or NaN for a gap. If it is new, `count` rows are added to the Novelties.
  double level_code(std::size_t feature, const std::optional<std::string>& word, Index count = 1);
  FeatureStore::SparseFeature match_sparse(const Table& table, Index column, std::span<const Index> rows,
                                           std::size_t feature);
  Cells match_levels(const Table& table, const TableColumn& column, std::span<const Index> rows, std::size_t feature);
  Cells match_numbers(const Table& table, Index column, std::size_t feature);
  void require_like_training(const Table& table, Index column, std::size_t feature);
  void match_unit(const Table& table, Index column, std::size_t feature);

  std::vector<Feature>& features_;
  ReadOptions options_;
  std::map<std::size_t, Watch> watches_;  ///< Made on demand, since there may be millions of features.
};

/// The Feature of each side column, for a matcher.
std::vector<Feature> columns_of(const std::vector<Side>& sides);

/// Appends the texts of a column to `texts`, and gives each row the index of its own. A column of numbers needs its
/// written cells.
Cells text_cells(const TableColumn& column, std::vector<std::string>& texts);

/// The columns of `header` that have the training table's `names`. Throws InvalidInput if one is absent.
Indices matching_columns(const TableHeader& header, const std::vector<std::string>& names);

/// Throws InvalidInput unless the column holds only valid numbers and gaps. `why` completes the message "... is not a
/// number, but WHY."
void require_numbers(const Table& table, Index column, std::string_view why);

/// A cell of a column that has passed require_numbers. That includes a column with only words such as "-", which is
/// typed as text, and gives NaN.
inline double number_at(const Table& table, Index row, Index column) {
  return table.columns[column].numeric() ? table.columns[column].cells[row] : undefined;
}

}  // namespace foldwise
