#pragma once

#include <foldwise/model.hpp>

namespace foldwise::linear {

/// The cells of a dense matrix that are not 0, as compressed rows. The indicators of categories make most cells 0.
class SparseCopy {
 public:
  /// Copies nothing, and is empty, unless the matrix is dense and under a fifth of its cells are other than 0.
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
