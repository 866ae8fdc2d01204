#pragma once

#include <memory>

#include "data/compressed_rows.hpp"
#include "read/column.hpp"
#include "read/sparse_cells.hpp"
#include "system/digest.hpp"

namespace foldwise {

/// The features of some rows, before they are prepared for a model. A cell is a number, the index of a level or the
/// index of a text, with NaN for a gap. A store is wholly dense or wholly sparse, and a cell that a sparse store omits
/// is 0 (for a category, the first level). It is immutable, and copies share its memory.
class FeatureStore {
 public:
  /// A feature that comes from a sparse column of a table.
  struct SparseFeature {
    Index feature;
    Index column;
    std::vector<double> codes{};  ///< For a category: the feature's level for each of the column's words.
  };

  /// Some rows of a table, in rising order, with one array of cells for each feature.
  struct Columns {
    std::vector<Cells> features;  ///< Those of the sparse features are empty.
    std::span<const Index> rows;
    std::shared_ptr<SparseCells> sparse{};  ///< The table's.
    std::vector<SparseFeature> sparse_features{};
  };

  /// What `over` needs to interpret the `bytes` of a store.
  struct Layout {
    Index rows = 0;
    Index width = 0;
    bool sparse = false;
  };

  FeatureStore() = default;
  /// `values` are in row-major order.
  FeatureStore(std::vector<double> values, Index width);
  /// Stacks the rows of `parts`. The store is sparse if the first part has sparse features and passes
  /// suits_sparse_rows. It frees the tables' sparse cells and may overwrite the first table's buffer, so their cells
  /// must not be read afterwards.
  explicit FeatureStore(const std::vector<Columns>& parts);

  explicit FeatureStore(const CompressedRows& rows) : matrix_(rows.matrix()), owner_(rows.buffer()) {}
  /// Cells without offsets or factors, in memory that `owner` keeps alive.
  FeatureStore(const Matrix& cells, std::shared_ptr<const void> owner) : matrix_(cells), owner_(std::move(owner)) {}

  /// A view of another store's `bytes`, in memory that `owner` keeps alive.
  static FeatureStore over(std::string_view bytes, Layout layout, std::shared_ptr<const void> owner);

  /// The same cells, with the texts that the cells of all text features index.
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
  /// Every feature of those rows, dense and in row-major order.
  [[nodiscard]] std::vector<double> gather(std::span<const Index> rows) const;
  /// Consecutive rows, in the same memory.
  [[nodiscard]] FeatureStore slice(Index first_row, Index count) const;
  /// All the rows without a copy, for the loops of the pipeline that run over every cell.
  [[nodiscard]] const Matrix& matrix() const { return matrix_; }

  /// The one buffer that holds all the cells, for sending to workers. A sparse store must have been made from
  /// CompressedRows, and must not be a slice.
  [[nodiscard]] std::string_view bytes() const;
  [[nodiscard]] Digest digest() const;
  /// A hash of each of the first `count` rows. Rows with equal features have equal hashes.
  [[nodiscard]] Indices row_hashes(Index count) const;

 private:
  [[nodiscard]] double sparse_cell(Index row, Index feature) const;

  Matrix matrix_;
  std::shared_ptr<const void> owner_;
  std::shared_ptr<const std::vector<std::string>> texts_;
};

}  // namespace foldwise
