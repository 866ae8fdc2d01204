#pragma once

#include <foldwise/rows.hpp>
#include <vector>

namespace foldwise {

/// Whether to store a table as sparse rows: it is too wide to be dense, or it is large and under a tenth filled.
bool suits_sparse_rows(Index rows, Index width, Index entries);

/// The cells of a table's sparse columns that are not 0, in blocks of rows that threads fill and free one by one.
class SparseCells {
 public:
  struct Block {
    Indices starts{0};                    ///< Where each row's entries start, and then where the last row's end.
    std::vector<std::int32_t> columns{};  ///< Indices of the table's columns, which rise within a row.
    std::vector<double> values{};
  };

  SparseCells(Index rows, Index block_rows) : block_rows_(block_rows), blocks_((rows + block_rows - 1) / block_rows) {}

  [[nodiscard]] Index block_rows() const { return block_rows_; }
  [[nodiscard]] Matrix::Entries row(Index row) const;

  /// Both act on the block that contains `row`.
  Block& block_of(Index row) { return blocks_[row / block_rows_]; }
  void free_block_of(Index row);

 private:
  Index block_rows_;
  std::vector<Block> blocks_;
};

}  // namespace foldwise
