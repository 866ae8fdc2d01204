#include "proximal_newton.hpp"

#include <algorithm>
#include <cmath>

#include "quadratic.hpp"

namespace foldwise::linear {

ProximalNewton::ProximalNewton(SummedLoss& loss, const WorkingSet& set, arma::vec values, const Context& context)
    : loss_(loss),
      set_(set),
      context_(context),
      values_(std::move(values)),
      scores_(set.scores(values_)),
      objective_(loss.evaluate_scores(scores_) + set.penalty(values_)) {}

bool ProximalNewton::minimize(double relative, double absolute) {
  constexpr int most_steps = 100;
  for (int steps = 0; steps < most_steps; ++steps) {
    const Curvature curvature = loss_.curvature();
    const arma::vec diagonal = set_.hessian_diagonal(curvature);
    const arma::vec gradient = set_.smooth_gradient(loss_.residuals(), values_);
    const double error = violation(gradient, diagonal);
    if (!std::isfinite(error + objective_ + arma::accu(diagonal))) {
      throw Failure("the fit overflowed; scale the features and the target");
    }
    const double tolerance = relative * objective_ + absolute;
    if (error <= tolerance) return true;
    // Inexact Newton: solve the quadratic model roughly at first, and more exactly as the minimum comes nearer.
    const double share = loss_.is_quadratic() ? 0 : std::min(0.01, 0.1 * std::sqrt(error / objective_));
    ElasticQuadratic quadratic{set_, loss_.residuals(), curvature, diagonal, values_};
    quadratic.descend(std::max(share * error, tolerance / 4), context_);
    const double rounding = 1e-12 * objective_ + std::sqrt(absolute * objective_);
    if (!advance(quadratic.values, quadratic.moves, gradient, rounding)) return false;
  }
  return false;
}

/// The sum of g^2 / curvature, where g is the objective's smallest subgradient in a coefficient. It is 0 just where the
/// optimality (KKT) conditions hold.
double ProximalNewton::violation(const arma::vec& gradient, const arma::vec& diagonal) const {
  double sum = 0;
  for (Index index = 0; index < set_.size(); ++index) {
    const double bound = set_[index].penalty.absolute;
    const double excess = values_[index] == 0 ? std::max(std::abs(gradient[index]) - bound, 0.0)
                                              : gradient[index] + std::copysign(bound, values_[index]);
    sum += excess * excess / diagonal[index];
  }
  return sum;
}

/// Moves towards `target`, halving the step until the objective falls by Armijo's margin. Returns false if it never
/// does.
bool ProximalNewton::advance(const arma::vec& target, const arma::mat& moves, const arma::vec& gradient,
                             double rounding) {
  double expected = 0;
  for (Index index = 0; index < set_.size(); ++index) {
    expected += gradient[index] * (target[index] - values_[index]) +
                set_[index].penalty.absolute * (std::abs(target[index]) - std::abs(values_[index]));
  }
  for (int halvings = 0; halvings < 50; ++halvings) {
    const double length = std::ldexp(1.0, -halvings);
    arma::vec values = (1 - length) * values_ + length * target;
    arma::mat scores = scores_ + length * moves;
    const double objective = loss_.evaluate_scores(scores) + set_.penalty(values);
    if (objective - objective_ <= rounding + 1e-4 * length * expected) {
      values_ = std::move(values);
      scores_ = std::move(scores);
      objective_ = objective;
      return true;
    }
  }
  loss_.evaluate_scores(scores_);
  return false;
}

}  // namespace foldwise::linear
