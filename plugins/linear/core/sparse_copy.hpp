#pragma once

#include <foldwise/model.hpp>

namespace foldwise::linear {

/// A sparse copy of a dense matrix that is mostly zeros, as it is when most columns are indicators of categories.
class SparseCopy {
 public:
  /// The copy is empty unless the matrix is dense and are_mostly_zeros holds for its cells.
  explicit SparseCopy(const Matrix& features);

  [[nodiscard]] bool empty() const { return starts_.empty(); }
  [[nodiscard]] Matrix matrix() const;

 private:
  Index width_;
  Indices starts_;
  std::vector<std::int32_t> columns_;
  std::vector<double> values_;
};

}  // namespace foldwise::linear
