#pragma once

#include <foldwise/rows.hpp>
#include <vector>

namespace foldwise {

/// Whether cells of that shape are to be held as sparse rows: under a tenth are filled and they are not few, or else no
/// dense table could be so wide.
bool suits_sparse_rows(Index rows, Index width, Index entries);

/// The cells of a table's sparse columns that are not 0, in blocks of rows that threads fill and free one by one.
class SparseCells {
 public:
  struct Block {
    Indices starts{0};                    ///< Of each row's entries, and then their end.
    std::vector<std::int32_t> columns{};  ///< The table's. They rise within a row.
    std::vector<double> values{};
  };

  SparseCells(Index rows, Index block_rows) : block_rows_(block_rows), blocks_((rows + block_rows - 1) / block_rows) {}

  [[nodiscard]] Index block_rows() const { return block_rows_; }
  [[nodiscard]] Matrix::Entries row(Index row) const;

  /// These two take the block that has that row.
  Block& block_of(Index row) { return blocks_[row / block_rows_]; }
  void free_block_of(Index row);

 private:
  Index block_rows_;
  std::vector<Block> blocks_;
};

}  // namespace foldwise
