#include "read/sparse_cells.hpp"

#include "read/limits.hpp"
#include "system/memory.hpp"

namespace foldwise {

bool suits_sparse_rows(Index rows, Index width, Index entries) {
  const Index cells = rows * width;
  return width > limits::columns || (width > 10 && cells >= 100'000 && 10 * entries < cells);
}

Matrix::Entries SparseCells::row(Index row) const {
  const Block& block = blocks_[row / block_rows_];
  const Index start = block.starts[row % block_rows_];
  const Index count = block.starts[row % block_rows_ + 1] - start;
  return {std::span(block.columns).subspan(start, count), std::span(block.values).subspan(start, count)};
}

void SparseCells::free_block_of(Index row) {
  Block& block = block_of(row);
  release_pages(block.columns.data(), std::span(block.columns).size_bytes());
  release_pages(block.values.data(), std::span(block.values).size_bytes());
  block = {};
}

}  // namespace foldwise
