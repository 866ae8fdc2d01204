#pragma once

#include <functional>

#include "data/feature_store.hpp"

namespace foldwise {

/// Merges the dense and the sparse features of a table's rows, in time proportional to the stored cells.
class RowMerger {
 public:
  /// `part` must outlive it.
  explicit RowMerger(const FeatureStore::Columns& part);

  /// For each row, how many of its features are not 0.
  [[nodiscard]] Indices entry_counts() const;

  /// Both free the table's sparse cells as they go, so that the rows are never held twice. The first needs
  /// rows.starts() to be filled in. The second writes dense rows.
  void move_into(const CompressedRows& rows, Index first_row) const;
  void move_into(double* cells) const;

 private:
  struct Entry {
    std::int32_t feature;
    double value;
  };
  using Visit = std::function<void(Index place, std::span<const Entry> entries)>;
  enum class Cleanup { keep_cells, free_cells };

  /// Sets `entries` to the row's features that are not 0, sorted by feature.
  void merge(Index row, std::vector<Entry>& entries) const;
  /// Visits the rows in parallel. `place` is an index into part_.rows.
  void for_each_row(Cleanup cleanup, const Visit& visit) const;

  const FeatureStore::Columns& part_;
  std::vector<std::int32_t> feature_of_;  ///< The sparse feature of each of the table's columns, or -1.
  /// For the same columns, SparseFeature::codes or null. It is empty if no sparse feature is a category.
  std::vector<const double*> codes_of_;
  std::vector<std::int32_t> dense_features_;
  /// The categories whose omitted cells have a code other than 0, and so need an entry in the store.
  std::vector<const FeatureStore::SparseFeature*> shifted_;
};

}  // namespace foldwise
