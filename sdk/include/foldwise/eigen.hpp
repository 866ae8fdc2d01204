// Eigen's view of Foldwise's arrays, without a copy. Include it only if you use Eigen.
#pragma once

#include <Eigen/Core>
#include <foldwise/rows.hpp>

namespace foldwise {

using RowMajorMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

inline Eigen::Map<const RowMajorMatrix> as_eigen(const Matrix& matrix) {
  return {matrix.values, matrix.rows, matrix.columns};
}
inline Eigen::Map<const Eigen::VectorXd> as_eigen(std::span<const double> values) {
  return {values.data(), std::ssize(values)};
}
inline Eigen::Map<Eigen::VectorXd> as_eigen(std::span<double> values) { return {values.data(), std::ssize(values)}; }

/// The other way. Assign a column-major matrix to a RowMajorMatrix first.
inline Matrix as_matrix(const RowMajorMatrix& matrix) { return {matrix.data(), matrix.rows(), matrix.cols()}; }
Matrix as_matrix(RowMajorMatrix&&) = delete;

}  // namespace foldwise
