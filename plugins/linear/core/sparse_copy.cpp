#include "sparse_copy.hpp"

#include <algorithm>

#include "sparse_columns.hpp"

namespace foldwise::linear {

SparseCopy::SparseCopy(const Matrix& features) : width_(features.columns) {
  if (features.is_sparse()) return;
  const Index cells = features.rows * width_;
  Index count = 0;
  for (Index row = 0; row < features.rows && are_mostly_zeros(count, cells); ++row)
    count += width_ - std::ranges::count(features.row(row), 0.0);
  if (!are_mostly_zeros(count, cells)) return;

  // To avoid a branch, every cell is written, and a zero is overwritten by the next cell. That needs one spare entry.
  columns_.resize(count + 1);
  values_.resize(count + 1);
  starts_.push_back(0);
  for (Index row = 0; row < features.rows; ++row) {
    Index end = starts_.back();
    for (std::int32_t column = 0; column < width_; ++column) {
      const double value = features(row, column);
      columns_[end] = column;
      values_[end] = value;
      end += value != 0 ? 1 : 0;
    }
    starts_.push_back(end);
  }
}

Matrix SparseCopy::matrix() const {
  return {.rows = std::ssize(starts_) - 1,
          .columns = width_,
          .sparse = {starts_.data(), &starts_[1], columns_.data(), values_.data(), nullptr, nullptr}};
}

}  // namespace foldwise::linear
