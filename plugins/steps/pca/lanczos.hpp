// Spectra 1.0 is not used for this: on matrices of low rank, such as those of indicators, it gives wrong eigenvalues.
#pragma once

#include <functional>

#include "eigenpairs.hpp"

namespace foldwise::steps {

/// A matrix that is known only by its products with vectors.
struct SymmetricOperator {
  Index size = 0;
  std::function<Eigen::VectorXd(const Eigen::VectorXd&)> times{};
};

/// By the Lanczos method, unless the matrix is small.
Eigenpairs leading_eigenpairs(const SymmetricOperator& matrix, Index count);

/// The number of basis vectors, each of length `size`, that it keeps in memory to find `count` eigenpairs.
Index lanczos_vectors(Index size, Index count);

}  // namespace foldwise::steps
