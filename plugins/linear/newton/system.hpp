#pragma once

#include "../core/summed_loss.hpp"

namespace foldwise::linear {

/// The Hessian of loss + lambda |slopes|^2 / 2 on sparse rows, as a System for ConjugateGradients. It is never formed:
/// a product with it is one pass over the entries.
class NewtonSystem {
 public:
  /// At the last point that `loss` evaluated.
  NewtonSystem(const SummedLoss& loss, double lambda, const Context& context);

  /// Updates the curvature to the last point evaluated. It keeps the preconditioner, which is costly to renew.
  void follow() { curvature_ = loss_.curvature(); }

  [[nodiscard]] arma::mat times(const arma::mat& change) const;

  /// Divides by the Hessian's diagonal, in coordinates where each column is centred under the rows' curvatures. That
  /// centring removes the coupling between a level and its slopes.
  [[nodiscard]] arma::mat precondition(const arma::mat& gradient) const;

 private:
  [[nodiscard]] double diagonal_share(const arma::vec& squares) const;

  const SummedLoss& loss_;
  const SparseColumns& columns_;
  const Context& context_;
  double lambda_;
  Curvature curvature_;
  arma::mat means_;             ///< Shaped like a point, with 0 in the row of the levels.
  arma::mat inverse_diagonal_;  ///< Shaped like a point.
  mutable arma::mat scores_;    ///< Scratch space.
};

}  // namespace foldwise::linear
