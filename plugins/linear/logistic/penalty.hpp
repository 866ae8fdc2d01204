#pragma once

#include <foldwise/armadillo.hpp>

namespace foldwise::linear {

/// The penalty lambda |slopes|^2 / 2 of logistic regression. It leaves the levels, in row 0 of a point, free.
struct SlopePenalty {
  double lambda = 0;
  /// Rows of a point that are held at 0. Without a penalty, these are the columns that earlier columns explain.
  Indices frozen{};

  /// The penalty's Hessian times `point`, which is also its gradient there.
  [[nodiscard]] arma::mat times(const arma::mat& point) const;

  /// Adds the penalty's Hessian to `matrix`, which is the loss's Hessian for one output or for all. An output has
  /// `height` coefficients. The sum would be singular along the frozen slopes, and along a common shift of all outputs.
  /// No step goes in those directions, so they are given some curvature to make it invertible.
  [[nodiscard]] arma::mat added_to(arma::mat matrix, Index height) const;

  /// Sets the frozen rows of a step or a gradient to 0.
  void freeze(arma::mat& change) const;
};

}  // namespace foldwise::linear
