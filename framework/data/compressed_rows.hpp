#pragma once

#include <string_view>

#include "system/memory.hpp"

namespace foldwise {

/// Sparse rows being written, in one buffer: where each row starts, then the entries' values, then their columns.
class CompressedRows {
 public:
  /// With room for exactly that many entries. Only the first and the last of `starts` are set.
  CompressedRows(Index rows, Index width, Index entries);

  /// One more than there are rows.
  [[nodiscard]] Index* starts() const { return const_cast<Index*>(matrix_.sparse.starts); }
  [[nodiscard]] double* values() const { return const_cast<double*>(matrix_.sparse.values); }
  /// They must rise within a row.
  [[nodiscard]] std::int32_t* columns() const { return const_cast<std::int32_t*>(matrix_.sparse.columns); }

  [[nodiscard]] const Matrix& matrix() const { return matrix_; }
  [[nodiscard]] const std::shared_ptr<Buffer>& buffer() const { return buffer_; }

  static Index byte_count(Index rows, Index entries);
  /// The matrix in the bytes of such a buffer.
  static Matrix matrix_in(const char* bytes, Index rows, Index width);

 private:
  std::shared_ptr<Buffer> buffer_;
  Matrix matrix_;
};

}  // namespace foldwise
