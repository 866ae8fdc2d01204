#pragma once

#include "products.hpp"

namespace foldwise::linear {

inline constexpr const char* lasso_unfinished = "the lasso did not converge; raise lambda, or scale the features";

/// Minimizes RSS / 2 + lambda |w|_1 by an active-set method. It solves a SmallLasso on a working set of columns, adds
/// the columns that violate the optimality (KKT) conditions, and repeats until none does. Each penalty starts from the
/// solution for the one before.
class LassoSolver {
 public:
  LassoSolver(const Design& design, const Context& context);
  [[nodiscard]] Affine solve(double lambda);

  /// Whether every solution for `lambda`, the last one solved, predicts the same for the `test` rows. Two solutions can
  /// differ only by a combination of columns that is 0 on the training rows, and only in columns whose product with the
  /// residuals is +-lambda. Inverse iteration finds a random such combination, which is then evaluated on `test`.
  [[nodiscard]] bool determines(const Terms& test, double lambda);

  /// The rank of the columns in use, which estimates the degrees of freedom (Tibshirani and Taylor 2012).
  [[nodiscard]] Index rank_in_use();

 private:
  bool minimize(double lambda);
  [[nodiscard]] arma::vec residual_products();
  [[nodiscard]] Indices at_bound(double lambda);
  [[nodiscard]] double size_of_fit() const;
  [[nodiscard]] Indices support() const;
  [[nodiscard]] Indices violators(const arma::vec& correlations, double lambda, double tolerance, Index most) const;
  [[nodiscard]] arma::mat among(const Indices& columns);

  const Design& design_;
  const Context& context_;
  ColumnProducts products_;
  arma::vec slopes_;
};

}  // namespace foldwise::linear
