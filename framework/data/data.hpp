#pragma once

#include <foldwise/host/dataset.hpp>
#include <memory>

#include "data/side_headers.hpp"
#include "data/slicing.hpp"
#include "read/table_source.hpp"

namespace foldwise {

/// Columns without a role which suggest that the rows are not independent. A name is empty if there is no such column.
struct Repeats {
  std::string subject{};  ///< It looks like the id of a subject who has several rows.
  Index subject_count = 0;
  bool folds_keep_subjects = false;  ///< All the rows of a subject are in one of the given folds.
  std::string row{};                 ///< It is named like a row's number, yet it repeats.
  std::string split{};               ///< It is named like a fold, and has several values.
};

/// The state of a Dataset: rows with roles, before anything is learned from them. The rows of the main table, called
/// its own rows, come first, and any from a test file follow.
struct Data {
  Data() = default;
  Data(const Data&) = delete;
  Data& operator=(const Data&) = delete;

  Schema schema;
  TableForm form;  ///< How the main table was written, for reading rows to predict.
  FeatureStore features;
  FeatureStore sides;  ///< Dense, with a column for each of schema.sides.
  std::vector<double> targets;
  std::vector<double> weights;  ///< This and the next three are empty if no column has the role.
  std::vector<double> times;
  Indices groups;
  Indices folds;                       ///< Of the own rows only.
  Indices row_ids;                     ///< For `assess`: equal where the file has several predictions of one row.
  std::vector<std::string> row_names;  ///< One for each of those ids.
  Indices row_numbers;                 ///< From 1, among the rows of the file that each came from.
  Indices open_columns;                ///< The table's columns that are features or could have been.
  Indices feature_columns;             ///< The place of each feature in the table.
  std::vector<std::string> left_out;   ///< As in DataInfo.
  std::vector<Slicing> slicings;
  Index own_rows = 0;  ///< The rows of the main table. Any after them are only for testing.
  Index missing_cells = 0;
  std::string first_time;  ///< This and the next are as in DataInfo.
  std::string last_time;
  bool times_are_dates = false;  ///< They are seconds since 1970.
  Remarks remarks;
  Repeats repeats;
  std::vector<std::string> left_out_giveaways;  ///< See data/giveaways.hpp.

  /// Call once the members above are set.
  void finish();

  [[nodiscard]] Index row_count() const { return std::ssize(targets); }
  [[nodiscard]] Index feature_count() const { return std::ssize(schema.features); }
  [[nodiscard]] Index class_count() const { return std::ssize(schema.classes); }

  [[nodiscard]] Rows rows() const { return first_rows(row_count()); }
  [[nodiscard]] Rows first_rows(Index count) const;

  [[nodiscard]] DataInfo info() const;
  /// A hash of everything that can change a fit or a score.
  [[nodiscard]] Digest digest() const;

 private:
  Indices ids_;
  SideHeaders side_headers_;
  std::vector<const char*> class_names_;
};

/// Data whose features are numbers named x1, x2..., and whose classes, if any, are named 0, 1...
std::shared_ptr<Data> synthetic_data(std::vector<double> features, std::vector<double> targets, Index class_count);

/// The own rows of `data`, followed by rows with these features, for a model to predict. Their targets, weights and
/// side columns are placeholders.
std::shared_ptr<const Data> with_probe_rows(const Data& data, std::span<const double> features);

}  // namespace foldwise
