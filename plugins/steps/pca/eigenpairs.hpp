// The largest eigenvalues of a symmetric positive semidefinite matrix, with their eigenvectors.
#pragma once

#include <foldwise/eigen.hpp>

namespace foldwise::steps {

struct Eigenpairs {
  Eigen::VectorXd values{};   ///< Falling.
  Eigen::MatrixXd vectors{};  ///< One a column, of norm 1.
};

/// Only the lower triangle is read. `count` is from 1 to the matrix's size.
Eigenpairs leading_eigenpairs(const Eigen::MatrixXd& matrix, Index count);

}  // namespace foldwise::steps
