#pragma once

#include <string_view>

#include "system/memory.hpp"

namespace foldwise {

/// A CSR matrix that is being written. One buffer holds the row starts, then the values, then the column indices.
class CompressedRows {
 public:
  /// With room for exactly that many entries. Only the first and the last of `starts` are set.
  CompressedRows(Index rows, Index width, Index entries);

  /// One for each row, and then the end of the last.
  [[nodiscard]] Index* starts() const { return const_cast<Index*>(matrix_.sparse.starts); }
  [[nodiscard]] double* values() const { return const_cast<double*>(matrix_.sparse.values); }
  /// They must rise within a row.
  [[nodiscard]] std::int32_t* columns() const { return const_cast<std::int32_t*>(matrix_.sparse.columns); }

  [[nodiscard]] const Matrix& matrix() const { return matrix_; }
  [[nodiscard]] const std::shared_ptr<Buffer>& buffer() const { return buffer_; }

  static Index byte_count(Index rows, Index entries);
  /// Views the bytes of such a buffer as a matrix.
  static Matrix matrix_in(const char* bytes, Index rows, Index width);

 private:
  std::shared_ptr<Buffer> buffer_;
  Matrix matrix_;
};

}  // namespace foldwise
