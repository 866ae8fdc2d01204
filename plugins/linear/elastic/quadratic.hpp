#pragma once

#include "working_set.hpp"

namespace foldwise::linear {

/// The penalty plus the loss's second-order expansion about `values`, as a function of a working set's coefficients.
struct ElasticQuadratic {
  const WorkingSet& set;
  const arma::mat& residuals;  ///< These three hold at the point of the expansion.
  const Curvature& curvature;
  const arma::vec& diagonal;
  arma::vec values;
  arma::mat moves{arma::size(residuals)};  ///< How far `values` have moved the scores since then.

  /// Moves `values` towards the minimum, until a sweep gains less than about `goal`. Coordinate descent (Friedman,
  /// Hastie and Tibshirani 2010) soon finds the signs, but is slow when columns are correlated. So whenever it slows
  /// down, conjugate gradients work on the linear equations that hold for the present signs.
  void descend(double goal, const Context& context);

 private:
  double sweep();
  void solve_for_signs(double goal, const Context& context);
};

}  // namespace foldwise::linear
