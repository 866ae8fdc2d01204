#pragma once

#include <memory>

#include "data/compressed_rows.hpp"
#include "read/column.hpp"
#include "read/sparse_cells.hpp"
#include "system/digest.hpp"

namespace foldwise {

/// The features of some rows, not yet prepared for a model: numbers, indices of levels, or indices of texts, with NaN
/// for a gap. It is dense or sparse as a whole; a cell that a sparse store leaves out is 0, whatever that means for its
/// feature. It never changes, and copies share its memory.
class FeatureStore {
 public:
  /// A feature that comes from a sparse column of a table.
  struct SparseFeature {
    Index feature;
    Index column;
    std::vector<double> codes{};  ///< Of a category: the feature's level for each word of the column.
  };

  /// Some rows of a table, in rising order, with one array of cells for each feature.
  struct Columns {
    std::vector<Cells> features;  ///< Those of the sparse features are empty.
    std::span<const Index> rows;
    std::shared_ptr<SparseCells> sparse{};  ///< The table's.
    std::vector<SparseFeature> sparse_features{};
  };

  /// What it takes to read the `bytes` of a store.
  struct Layout {
    Index rows = 0;
    Index width = 0;
    bool sparse = false;
  };

  FeatureStore() = default;
  /// `values` go row after row.
  FeatureStore(std::vector<double> values, Index width);
  /// One part after another. It is sparse if the first has sparse features, and its shape suits sparse rows. The store
  /// uses up the sparse cells of the tables, and may take over the first one's buffer, so that no cell of it may be
  /// read afterwards.
  explicit FeatureStore(const std::vector<Columns>& parts);

  explicit FeatureStore(const CompressedRows& rows) : matrix_(rows.matrix()), owner_(rows.buffer()) {}
  /// Cells without offsets or factors, in memory that `owner` keeps alive.
  FeatureStore(const Matrix& cells, std::shared_ptr<const void> owner) : matrix_(cells), owner_(std::move(owner)) {}

  /// The store whose `bytes` these are, in memory that `owner` keeps alive.
  static FeatureStore over(std::string_view bytes, Layout layout, std::shared_ptr<const void> owner);

  /// The same cells. Those of free text, in whichever feature, are indices into `texts`.
  [[nodiscard]] FeatureStore with_texts(std::vector<std::string> texts) const;
  [[nodiscard]] FeatureStore with_texts_of(const FeatureStore& other) const;
  [[nodiscard]] std::span<const std::string> texts() const { return texts_ ? *texts_ : std::span<const std::string>(); }

  [[nodiscard]] Layout layout() const { return {row_count(), width(), is_sparse()}; }
  [[nodiscard]] bool is_sparse() const { return matrix_.is_sparse(); }
  [[nodiscard]] Index row_count() const { return matrix_.rows; }
  [[nodiscard]] Index width() const { return matrix_.columns; }

  [[nodiscard]] double at(Index row, Index feature) const {
    return is_sparse() ? sparse_cell(row, feature) : matrix_(row, feature);
  }
  /// One feature of those rows.
  [[nodiscard]] std::vector<double> column(Index feature, std::span<const Index> rows) const;
  /// Every feature of those rows, row after row.
  [[nodiscard]] std::vector<double> gather(std::span<const Index> rows) const;
  /// Consecutive rows, in the same memory.
  [[nodiscard]] FeatureStore slice(Index first_row, Index count) const;
  /// All the rows without a copy, for the loops of the pipeline that run over every cell.
  [[nodiscard]] const Matrix& matrix() const { return matrix_; }

  /// The one buffer that holds it all, which is what workers are sent. A sparse store must have
  /// been made from CompressedRows, and not be a slice.
  [[nodiscard]] std::string_view bytes() const;
  [[nodiscard]] Digest digest() const;
  /// One for each of the first rows, equal where their features are.
  [[nodiscard]] Indices row_hashes(Index count) const;

 private:
  [[nodiscard]] double sparse_cell(Index row, Index feature) const;

  Matrix matrix_;
  std::shared_ptr<const void> owner_;
  std::shared_ptr<const std::vector<std::string>> texts_;
};

}  // namespace foldwise
