#pragma once

#include <deque>

#include "system.hpp"

namespace foldwise::linear {

/// Minimizes loss + lambda |slopes|^2 / 2 on sparse rows with many columns, for lambda above 0. Each Newton step is
/// found roughly, by conjugate gradients, and more exactly as the minimum comes nearer. Besides the borrowed entries it
/// holds only a few points and a few numbers a row.
class TruncatedNewton {
 public:
  TruncatedNewton(SummedLoss& loss, const Context& context);

  /// Starts from an extrapolation of the earlier calls' solutions. Returns false if it did not converge.
  [[nodiscard]] bool minimize(double lambda);

  [[nodiscard]] const arma::mat& point() const { return point_; }
  /// The loss at `point`, without the penalty.
  [[nodiscard]] double loss() const { return current_.loss; }
  [[nodiscard]] double objective() const { return objective(point_, current_.loss); }

 private:
  struct Solution {
    double log_lambda = 0;
    arma::mat point;
  };

  void extrapolate();
  bool descend();
  bool advance(const arma::mat& step, double decrement);
  [[nodiscard]] arma::mat gradient() const;
  [[nodiscard]] double objective(const arma::mat& point, double loss) const;

  SummedLoss& loss_;
  const Context& context_;
  double lambda_ = 0;
  arma::mat point_;
  LossAndGradient current_;
  double first_loss_;
  std::deque<Solution> solutions_;  ///< The last few, for different penalties.
};

}  // namespace foldwise::linear
