#pragma once

#include <memory>

#include "read/column.hpp"
#include "system/digest.hpp"

namespace foldwise {

/// The features of some rows, before anything is learned from them: numbers, or indices of levels, with NaN for a gap.
/// It never changes, and copies share its memory.
class FeatureStore {
 public:
  /// Some rows of a table, in rising order, with one array of cells for each feature.
  struct Columns {
    std::vector<Cells> features;
    std::span<const Index> rows;
  };

  FeatureStore() = default;
  /// `values` go row after row.
  FeatureStore(std::vector<double> values, Index width);
  /// One part after another. If the features fill most of the first table's buffer, the store takes that over, and
  /// no column of that table may be read afterwards.
  explicit FeatureStore(const std::vector<Columns>& parts);

  /// The store whose `bytes` these are, in memory that `owner` keeps alive.
  static FeatureStore over(std::string_view bytes, Index width, std::shared_ptr<const void> owner);

  [[nodiscard]] Index row_count() const { return matrix_.rows; }
  [[nodiscard]] Index width() const { return matrix_.columns; }

  [[nodiscard]] double at(Index row, Index feature) const { return matrix_(row, feature); }
  /// One feature of those rows.
  [[nodiscard]] std::vector<double> column(Index feature, std::span<const Index> rows) const;
  /// Every feature of those rows, row after row.
  [[nodiscard]] std::vector<double> gather(std::span<const Index> rows) const;
  /// Consecutive rows, in the same memory.
  [[nodiscard]] FeatureStore slice(Index first_row, Index count) const;
  /// All the rows without a copy, for the loops of the pipeline that run over every cell.
  [[nodiscard]] const Matrix& dense() const { return matrix_; }

  /// The one buffer that holds it all, which is what workers are sent.
  [[nodiscard]] std::string_view bytes() const;
  [[nodiscard]] Digest digest() const;
  /// One for each of the first rows, equal where their features are.
  [[nodiscard]] Indices row_hashes(Index count) const;

 private:
  Matrix matrix_;
  std::shared_ptr<const void> owner_;
};

}  // namespace foldwise
