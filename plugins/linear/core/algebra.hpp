// The factorizations that the models share. They call LAPACK in place, since Armadillo's own entry points copy and
// inspect each matrix, which costs more than the work when it is small.
#pragma once

#include <algorithm>
#include <foldwise/armadillo.hpp>
#include <foldwise/errors.hpp>
#include <optional>

extern "C" void dtpqrt_(const arma::blas_int* rows, const arma::blas_int* columns, const arma::blas_int* trapezoid,
                        const arma::blas_int* panel, double* upper, const arma::blas_int* upper_stride, double* block,
                        const arma::blas_int* block_stride, double* reflectors, const arma::blas_int* reflector_stride,
                        double* work, arma::blas_int* status);

namespace foldwise::linear {

/// Adds the outer product of each of the first `count` columns of `block` to the upper triangle of `sum`.
template <class Real>
void add_outer_products(arma::Mat<Real>& sum, const arma::Mat<Real>& block, Index count) {
  if (sum.is_empty() || count == 0) return;
  const auto size = static_cast<arma::blas_int>(sum.n_rows);
  const auto depth = static_cast<arma::blas_int>(count);
  const Real one = 1;
  arma::blas::syrk<Real>("U", "N", &size, &depth, &one, block.memptr(), &size, &one, sum.memptr(), &size);
}

/// Replaces `upper` with the triangle of the QR factorization of `upper` stacked on `block`.
inline void absorb_rows(arma::mat& upper, arma::mat block) {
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

/// An invertible upper triangle R that stands for the matrix A = R'R.
class Factor {
 public:
  /// What lies below the diagonal is ignored.
  explicit Factor(arma::mat upper) : upper_(std::move(upper)) {}

  /// Cholesky's, from the upper triangle of A; none if A is not positive definite.
  static std::optional<Factor> of(arma::mat matrix) {
    auto size = static_cast<arma::blas_int>(matrix.n_rows);
    char part = 'U';
    arma::blas_int status = 0;
    if (size > 0) arma::lapack::potrf(&part, &size, matrix.memptr(), &size, &status);
    if (status != 0 || !arma::vec(matrix.diag()).is_finite()) return std::nullopt;
    return Factor(std::move(matrix));
  }

  [[nodiscard]] arma::mat upper() const { return arma::trimatu(upper_); }
  [[nodiscard]] arma::vec pivots() const { return arma::abs(upper_.diag()); }
  [[nodiscard]] double log_determinant() const { return 2 * arma::accu(arma::log(pivots())); }

  /// R^-1 B
  [[nodiscard]] arma::mat solve_upper(arma::mat right) const { return substitute('N', std::move(right)); }
  /// A^-1 B
  [[nodiscard]] arma::mat solve(arma::mat right) const { return solve_upper(substitute('T', std::move(right))); }

  /// R^-1
  [[nodiscard]] arma::mat inverse_upper() const {
    arma::mat inverse = upper();
    auto size = static_cast<arma::blas_int>(inverse.n_rows);
    char part = 'U';
    char unit_diagonal = 'N';
    arma::blas_int status = 0;
    if (size > 0) arma::lapack::trtri(&part, &unit_diagonal, &size, inverse.memptr(), &size, &status);
    return inverse;
  }

  /// The diagonal of A^-1.
  [[nodiscard]] arma::vec inverse_diagonal() const { return arma::sum(arma::square(inverse_upper()), 1); }

  /// How much a solution magnifies relative rounding errors in A, if those arose in sums of squares as large as
  /// `magnitudes`. Unlike a condition number it does not depend on the columns' units.
  [[nodiscard]] double amplification(const arma::vec& magnitudes) const {
    return arma::dot(magnitudes, inverse_diagonal());
  }

 private:
  [[nodiscard]] arma::mat substitute(char transpose, arma::mat right) const {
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

  arma::mat upper_;
};

/// Normal equations are trusted up to this Factor::amplification. Beyond it the rows themselves are factorized.
inline constexpr double most_amplification = 1e8;

inline void require_finite(const arma::mat& matrix) {
  if (!matrix.is_finite()) throw Failure("the fit overflowed; scale the features and the target");
}

/// A copy of a rectangle of `matrix`. It may be empty, even at an edge.
inline arma::mat rectangle(const arma::mat& matrix, Index first_row, Index first_column, Index rows, Index columns) {
  if (rows == 0 || columns == 0) return arma::zeros(rows, columns);
  return matrix.submat(first_row, first_column, arma::size(rows, columns));
}

}  // namespace foldwise::linear
