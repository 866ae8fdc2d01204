#include "penalty.hpp"

#include <algorithm>

namespace foldwise::linear {

arma::mat SlopePenalty::times(const arma::mat& point) const {
  arma::mat product = lambda * point;
  product.row(0).zeros();
  return product;
}

arma::mat SlopePenalty::added_to(arma::mat matrix, Index height) const {
  const auto size = static_cast<Index>(matrix.n_rows);
  for (Index first = 0; first < size; first += height) {
    for (Index index = first + 1; index < first + height; ++index) matrix.at(index, index) += lambda;
    for (const Index row : frozen) {
      matrix.row(first + row).zeros();
      matrix.col(first + row).zeros();
      matrix.at(first + row, first + row) = 1;
    }
  }
  if (size == height) return matrix;
  for (Index row = 0; row < height; ++row) {
    double smallest = infinity;
    for (Index index = row; index < size; index += height) smallest = std::min(smallest, matrix.at(index, index));
    for (Index left = row; left < size; left += height) {
      for (Index right = row; right < size; right += height) matrix.at(left, right) += smallest * height / size;
    }
  }
  return matrix;
}

void SlopePenalty::freeze(arma::mat& change) const {
  for (const Index row : frozen) change.row(row).zeros();
}

}  // namespace foldwise::linear
