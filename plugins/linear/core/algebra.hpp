// The factorizations that the models share. They call LAPACK in place, since Armadillo's own entry points copy and
// inspect each matrix, which costs more than the work when it is small.
#pragma once

#include <foldwise/armadillo.hpp>
#include <optional>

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
void absorb_rows(arma::mat& upper, arma::mat block);

/// A positive definite matrix A = R'R, held as its upper triangular factor R.
class Factor {
 public:
  /// What lies below the diagonal is ignored.
  explicit Factor(arma::mat upper) : upper_(std::move(upper)) {}

  /// The Cholesky factor of A, of which only the upper triangle is read. Returns none if A is not positive definite.
  static std::optional<Factor> of(arma::mat matrix);

  [[nodiscard]] arma::mat upper() const;
  [[nodiscard]] arma::vec pivots() const;
  [[nodiscard]] double log_determinant() const;

  /// R^-1 B
  [[nodiscard]] arma::mat solve_upper(arma::mat right) const { return substitute('N', std::move(right)); }
  /// A^-1 B
  [[nodiscard]] arma::mat solve(arma::mat right) const { return solve_upper(substitute('T', std::move(right))); }

  /// R^-1
  [[nodiscard]] arma::mat inverse_upper() const;

  /// The diagonal of A^-1.
  [[nodiscard]] arma::vec inverse_diagonal() const;

  /// By how much a solve magnifies the relative rounding errors in A: the sum of magnitudes[j] * inverse(A)[j, j],
  /// where `magnitudes` are the sums of squares from which A's diagonal was computed. It is like a sum of variance
  /// inflation factors. Unlike a condition number, it does not depend on the columns' units.
  [[nodiscard]] double amplification(const arma::vec& magnitudes) const;

 private:
  [[nodiscard]] arma::mat substitute(char transpose, arma::mat right) const;

  arma::mat upper_;
};

/// The normal equations are trusted up to this Factor::amplification. Beyond it, the rows are factorized by QR or SVD.
inline constexpr double most_amplification = 1e8;

void require_finite(const arma::mat& matrix);

/// A copy of a rectangle of `matrix`. It may be empty, even at an edge.
arma::mat rectangle(const arma::mat& matrix, Index first_row, Index first_column, Index rows, Index columns);

}  // namespace foldwise::linear
