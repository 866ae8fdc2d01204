// Moments of the columns of a matrix that has at least one row, with divisor n.
#pragma once

#include <foldwise/eigen.hpp>

namespace foldwise::numerics {

/// Summed about the first row, so that a constant column's mean is exact.
inline Eigen::VectorXd column_means(const Matrix& matrix) {
  const auto first = as_eigen(matrix.row(0));
  Eigen::VectorXd sums = Eigen::VectorXd::Zero(matrix.columns);
  for (Index row = 1; row < matrix.rows; ++row) sums += as_eigen(matrix.row(row)) - first;
  return first + sums / static_cast<double>(matrix.rows);
}

inline Eigen::VectorXd column_variances(const Matrix& matrix, const Eigen::VectorXd& means) {
  Eigen::VectorXd sums = Eigen::VectorXd::Zero(matrix.columns);
  for (Index row = 0; row < matrix.rows; ++row) sums += (as_eigen(matrix.row(row)) - means).cwiseAbs2();
  return sums / static_cast<double>(matrix.rows);
}

inline double summed_variance(const Matrix& matrix) { return column_variances(matrix, column_means(matrix)).sum(); }

inline double deviation(std::span<const double> values) {
  return std::sqrt(summed_variance({values.data(), std::ssize(values), 1}));
}

}  // namespace foldwise::numerics
