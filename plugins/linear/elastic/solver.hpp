#pragma once

#include "working_set.hpp"

namespace foldwise::linear {

/// Minimizes loss + lambda (l1 |slopes|_1 + (1 - l1) |slopes|^2 / 2), the elastic net, for lambda and l1 above 0. It
/// solves on a working set of coefficients, adds those that violate the optimality (KKT) conditions, and repeats until
/// none does.
///
/// Every lambda is reached by the same warm starts: rough solutions down the fixed ladder of penalties (see
/// penalty_at_rung), and then an exact one from the last rung above lambda. So a path gives the same bits as separate
/// fits, even where the solution is not unique.
class ElasticNet {
 public:
  struct Solution {
    arma::mat point;
    arma::mat gradient;  ///< Of the loss alone.
    bool converged = true;

    /// The levels are not counted.
    [[nodiscard]] Index nonzero_slopes() const;
  };

  ElasticNet(SummedLoss& loss, double l1, const Context& context);

  /// Each `lambda` must be no larger than the one before.
  [[nodiscard]] Solution solve(double lambda);

  /// trace((H + penalty)^-1 H), for the loss's Hessian H in the levels and the nonzero slopes, and the squared part of
  /// the penalty (Zou, Hastie and Tibshirani 2007). `solution` must be the last point that the loss evaluated. The
  /// result is undefined if H is too large.
  [[nodiscard]] double effective_parameters(const Solution& solution, double lambda);

 private:
  [[nodiscard]] ElasticPenalty penalty(double lambda) const { return {lambda * l1_, lambda * (1 - l1_)}; }
  void descend(Solution& solution, double lambda, double tolerance);
  [[nodiscard]] Indices places_in_use(const arma::mat& point) const;
  [[nodiscard]] Indices candidates(const arma::mat& gradient, const Indices& working, double threshold) const;

  SummedLoss& loss_;
  const Context& context_;
  double l1_;
  ColumnStore store_;
  /// Under a pure L1 penalty, duplicate columns could share their slope in any way. It all goes to the first of them.
  std::vector<bool> repeated_;
  Solution on_ladder_;
  double first_loss_ = 0;
  double strongest_ = 0;  ///< The least lambda that leaves no slope.
  int next_rung_ = 0;
  int rungs_left_ = 0;
};

}  // namespace foldwise::linear
