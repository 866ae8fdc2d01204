#pragma once

#include <deque>
#include <optional>

#include "preconditioner.hpp"

namespace foldwise::linear {

struct LogisticSolution {
  enum class Status {
    settled,      ///< Any other start would have led to the same scores.
    unconfirmed,  ///< The objective is at its minimum, but may be too flat there to determine the scores.
    separated,    ///< The likelihood keeps rising as the slopes grow without bound.
    unfinished
  };

  arma::mat point;
  Status status = Status::settled;
};

/// Minimizes loss + lambda |slopes|^2 / 2 by L-BFGS, preconditioned with the Hessian at an earlier point. The Hessian
/// is recomputed once the slowly converging steps since the last one have cost as much as recomputing it. With few
/// columns that is cheap, and the method is close to Newton's. With many it is close to plain L-BFGS.
///
/// Each call of `minimize` starts from the point, the Hessian and the L-BFGS pairs that the last call left.
class LogisticSolver {
 public:
  LogisticSolver(Likelihood& likelihood, const Context& context);
  [[nodiscard]] LogisticSolution minimize(SlopePenalty penalty);

  /// Whether the last solution would hardly change if the rows were rounded to single precision.
  [[nodiscard]] bool is_well_conditioned() const { return preconditioner_.is_well_conditioned() && !may_be_flat(); }

 private:
  using Status = LogisticSolution::Status;

  /// A step, and the change that it made in the gradient of the loss alone.
  struct Pair {
    arma::mat step;
    arma::mat change;
  };

  struct Step {
    arma::mat change;
    double decrement = 0;  ///< Minus the objective's derivative along it.
  };

  std::optional<arma::mat> follow_path();
  std::optional<arma::mat> descend(Step step);
  [[nodiscard]] bool may_be_flat() const;
  LogisticSolution settle();
  [[nodiscard]] arma::mat gradient() const;
  [[nodiscard]] Step plan() const;
  void begin(SlopePenalty penalty);
  [[nodiscard]] bool is_stale() const;
  void refresh();
  [[nodiscard]] double objective(const arma::mat& point, double loss) const;
  [[nodiscard]] double tolerance() const;
  [[nodiscard]] arma::mat direction(arma::mat gradient) const;
  bool advance(const Step& step);
  void remember(Pair pair);
  [[nodiscard]] double largest_move(const arma::mat& step) const;

  Likelihood& likelihood_;
  const Context& context_;
  Preconditioner preconditioner_;
  SlopePenalty penalty_;
  arma::mat point_;
  LossAndGradient current_;
  std::deque<Pair> pairs_;
  arma::mat bend_;  ///< See follow_path.
  double negligible_lambda_ = 0;
  double last_contraction_ = 1;
  int slow_steps_ = 0;
};

}  // namespace foldwise::linear
