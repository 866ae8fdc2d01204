#pragma once

#include <functional>

#include "data/feature_store.hpp"

namespace foldwise {

/// Joins the dense and the sparse features of a table's rows, without a look at the cells that the table leaves out.
class RowMerger {
 public:
  /// `part` must outlive it.
  explicit RowMerger(const FeatureStore::Columns& part);

  /// For each row, how many of its features are not 0.
  [[nodiscard]] Indices entry_counts() const;

  /// These two free the table's sparse cells as they go, so that the rows are never held twice. The first needs the
  /// `starts` of `rows`, and the second writes row after row.
  void move_into(const CompressedRows& rows, Index first_row) const;
  void move_into(double* cells) const;

 private:
  struct Entry {
    std::int32_t feature;
    double value;
  };
  using Visit = std::function<void(Index place, std::span<const Entry> entries)>;
  enum class Cleanup { keep_cells, free_cells };

  /// Those that are not 0, by rising feature.
  void merge(Index row, std::vector<Entry>& entries) const;
  /// In parallel. `place` is among the part's rows.
  void for_each_row(Cleanup cleanup, const Visit& visit) const;

  const FeatureStore::Columns& part_;
  std::vector<std::int32_t> feature_of_;  ///< For each column up to the last sparse feature's, or -1.
  /// For the same columns, SparseFeature::codes or null. It is empty if no sparse feature is a category.
  std::vector<const double*> codes_of_;
  std::vector<std::int32_t> dense_features_;
  /// The categories in which a cell that the table leaves out is not the feature's first level.
  std::vector<const FeatureStore::SparseFeature*> shifted_;
};

}  // namespace foldwise
