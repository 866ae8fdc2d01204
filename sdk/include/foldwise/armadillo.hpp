// Armadillo's view of Foldwise's arrays, without a copy. Include it only if you use Armadillo.
//
// Armadillo is column-major, so a matrix appears transposed: one column for each row of data. It has no read-only
// view either; keep what these functions make of constant data in a const variable.
#pragma once

#include <armadillo>
#include <foldwise/rows.hpp>

namespace foldwise {

inline arma::mat as_armadillo_transposed(const Matrix& matrix) {
  return {const_cast<double*>(matrix.values), static_cast<arma::uword>(matrix.columns),
          static_cast<arma::uword>(matrix.rows), /*copy_aux_mem=*/false, /*strict=*/true};
}

inline arma::vec as_armadillo(std::span<const double> values) {
  return {const_cast<double*>(values.data()), values.size(), /*copy_aux_mem=*/false, /*strict=*/true};
}

/// The other way, from a matrix with one column for each row of data.
inline Matrix as_matrix_transposed(const arma::mat& matrix) {
  return {matrix.memptr(), static_cast<Index>(matrix.n_cols), static_cast<Index>(matrix.n_rows)};
}
Matrix as_matrix_transposed(arma::mat&&) = delete;

}  // namespace foldwise
