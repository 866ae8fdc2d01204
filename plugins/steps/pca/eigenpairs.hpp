// The largest eigenvalues of a symmetric matrix that has no negative ones, with their eigenvectors.
#pragma once

#include <foldwise/eigen.hpp>
#include <functional>

namespace foldwise::steps {

struct Eigenpairs {
  Eigen::VectorXd values{};   ///< Falling.
  Eigen::MatrixXd vectors{};  ///< One a column, of norm 1.
};

/// Only the lower triangle is read. `count` is from 1 to the matrix's size.
Eigenpairs leading_eigenpairs(Eigen::MatrixXd matrix, Index count);

/// A matrix that is known only by its products with vectors.
struct SymmetricOperator {
  Index size = 0;
  std::function<Eigen::VectorXd(const Eigen::VectorXd&)> times{};
};

/// By the Lanczos method, unless the matrix is small. Its largest eigenvalue should not be far below 1.
Eigenpairs leading_eigenpairs(const SymmetricOperator& matrix, Index count);

/// How many vectors of the matrix's size that takes.
Index lanczos_vectors(Index size, Index count);

}  // namespace foldwise::steps
