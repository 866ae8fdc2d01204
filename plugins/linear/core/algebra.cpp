#include "algebra.hpp"

#include <algorithm>
#include <foldwise/errors.hpp>

// LAPACK's QR factorization of a triangle stacked on a block, which Armadillo does not declare.
extern "C" void dtpqrt_(const arma::blas_int* rows, const arma::blas_int* columns, const arma::blas_int* trapezoid,
                        const arma::blas_int* panel, double* upper, const arma::blas_int* upper_stride, double* block,
                        const arma::blas_int* block_stride, double* reflectors, const arma::blas_int* reflector_stride,
                        double* work, arma::blas_int* status);

namespace foldwise::linear {

void absorb_rows(arma::mat& upper, arma::mat block) {
  if (block.is_empty()) return;
  const auto rows = static_cast<arma::blas_int>(block.n_rows);
  const auto columns = static_cast<arma::blas_int>(block.n_cols);
  const arma::blas_int trapezoid = 0;
  const arma::blas_int panel = std::clamp(columns / 12, std::min(columns, 8), 32);
  arma::mat work(panel * columns, 2, arma::fill::none);
  arma::blas_int status = 0;
  dtpqrt_(&rows, &columns, &trapezoid, &panel, upper.memptr(), &columns, block.memptr(), &rows, work.colptr(0), &panel,
          work.colptr(1), &status);
}

std::optional<Factor> Factor::of(arma::mat matrix) {
  auto size = static_cast<arma::blas_int>(matrix.n_rows);
  char part = 'U';
  arma::blas_int status = 0;
  if (size > 0) arma::lapack::potrf(&part, &size, matrix.memptr(), &size, &status);
  if (status != 0 || !arma::vec(matrix.diag()).is_finite()) return std::nullopt;
  return Factor(std::move(matrix));
}

arma::mat Factor::upper() const { return arma::trimatu(upper_); }

arma::vec Factor::pivots() const { return arma::abs(upper_.diag()); }

double Factor::log_determinant() const { return 2 * arma::accu(arma::log(pivots())); }

arma::mat Factor::inverse_upper() const {
  arma::mat inverse = upper();
  auto size = static_cast<arma::blas_int>(inverse.n_rows);
  char part = 'U';
  char unit_diagonal = 'N';
  arma::blas_int status = 0;
  if (size > 0) arma::lapack::trtri(&part, &unit_diagonal, &size, inverse.memptr(), &size, &status);
  return inverse;
}

arma::vec Factor::inverse_diagonal() const { return arma::sum(arma::square(inverse_upper()), 1); }

double Factor::amplification(const arma::vec& magnitudes) const { return arma::dot(magnitudes, inverse_diagonal()); }

arma::mat Factor::substitute(char transpose, arma::mat right) const {
  if (right.is_empty()) return right;
  auto size = static_cast<arma::blas_int>(right.n_rows);
  auto count = static_cast<arma::blas_int>(right.n_cols);
  char part = 'U';
  char unit_diagonal = 'N';
  arma::blas_int status = 0;
  arma::lapack::trtrs(&part, &transpose, &unit_diagonal, &size, &count, upper_.memptr(), &size, right.memptr(), &size,
                      &status);
  return right;
}

void require_finite(const arma::mat& matrix) {
  if (!matrix.is_finite()) throw Failure("the fit overflowed; scale the features and the target");
}

arma::mat rectangle(const arma::mat& matrix, Index first_row, Index first_column, Index rows, Index columns) {
  if (rows == 0 || columns == 0) return arma::zeros(rows, columns);
  return matrix.submat(first_row, first_column, arma::size(rows, columns));
}

}  // namespace foldwise::linear
