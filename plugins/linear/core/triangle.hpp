// Least squares by Householder's QR, taking the rows a block at a time.
#pragma once

#include "affine.hpp"
#include "algebra.hpp"

namespace foldwise::linear {

/// R of the QR factorization of the weighted [terms, targets] about their means.
struct Triangle {
  Means means;
  arma::mat upper;

  Triangle(const Design& design, const Context& context);

  /// The triangle after the rows sqrt(lambda) I are appended, which turns least squares into ridge regression.
  [[nodiscard]] Triangle penalized(double lambda) const;
};

/// Finds the rank of a Triangle and solves it. The terms are taken in order, and a term that the earlier ones explain
/// gets the slope 0. The usual pivoting on the largest column is avoided: rounding would then choose between equal
/// columns, and a high power could displace a low one.
class TriangleSolution {
 public:
  TriangleSolution(const Design& design, const Triangle& triangle);

  /// The number of kept terms, not counting the intercept.
  [[nodiscard]] Index rank() const { return std::ssize(kept_); }
  /// Whether every term was clearly independent or clearly dependent, so that rounding did not decide the rank.
  [[nodiscard]] bool rank_is_clear() const { return clear_; }
  [[nodiscard]] const Indices& kept() const { return kept_; }
  /// The factor R of the kept terms' scatter matrix, which is R'R.
  [[nodiscard]] const Factor& factor() const { return factor_; }
  [[nodiscard]] const arma::mat& slopes() const { return slopes_; }

  /// Functions that span the intercept and the terms, and are orthonormal on the weighted rows.
  [[nodiscard]] Affine orthonormal_functions(const Design& design, const Means& means) const;

 private:
  [[nodiscard]] arma::mat spread(const arma::mat& of_kept, Index terms) const;

  Indices kept_;
  bool clear_ = true;
  Factor factor_;
  arma::mat slopes_;
};

}  // namespace foldwise::linear
