#include "solver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace foldwise::glm {

Solver::Solver(const CentredRows& features, const Likelihood& likelihood, const Context& context)
    : features_(features), likelihood_(likelihood), context_(context) {
  const double rate = std::max(likelihood.best_constant_rate(), std::numeric_limits<double>::min());
  if (!std::isfinite(rate)) throw Failure("the targets are too large to sum; rescale them");
  solution_ = {std::log(rate), Eigen::VectorXd::Zero(features.columns())};
  log_rates_ = Eigen::VectorXd::Constant(features.rows(), solution_.level);
}

Solver::Status Solver::minimize(double lambda) {
  constexpr Index most_steps = 100;
  // Converged when a step moves the scores by under 1e-6 in weighted root mean square. Newton's method converges
  // quadratically, so the error after that step is far smaller.
  constexpr double least_mean_square = 1e-12;
  free_ = free_columns(lambda);
  if (likelihood_.best_constant_rate() == 0) return Status::unbounded;
  for (Index count = 0; count < most_steps; ++count) {
    context_.throw_if_cancelled();
    const Derivatives derivatives = likelihood_.derivatives(log_rates_);
    const Step step = newton_step(derivatives, lambda);
    if (!step.moves.allFinite()) throw Failure("the features are too large for glm; use --scale standard");
    if (std::abs(step.descent) <= least_mean_square * derivatives.hessians.sum()) {
      take(step, 1);
      // If a row's rate tends to 0, every step lowers its score by about 1, even when the loss hardly changes.
      return lambda == 0 && step.moves.minCoeff() < -0.5 ? Status::unbounded : Status::settled;
    }
    const double length = step_length(step, derivatives, lambda);
    if (length == 0) break;
    take(step, length);
  }
  return Status::unfinished;
}

Indices Solver::free_columns(double lambda) const {
  if (lambda > 0) return first_indices(features_.columns());
  if (features_.columns() > Curvature::largest_matrix) {
    throw InvalidInput(fmt::format("glm:lambda=0 takes at most {} columns, but there are {}. Use a lambda above 0.",
                                   Curvature::largest_matrix, features_.columns()));
  }
  return Curvature(features_, likelihood_.weights(), context_).independent_columns();
}

Solver::Step Solver::newton_step(const Derivatives& derivatives, double lambda) const {
  // Up to about this width, writing out the Hessian of dense rows is quicker than the passes of conjugate gradients.
  constexpr Index most_direct_columns = 400;
  const bool is_narrow = !features_.is_sparse() && features_.columns() <= most_direct_columns;

  const Curvature curvature(features_, derivatives.hessians, context_);
  const double level_gradient = derivatives.gradients.sum();
  const Eigen::VectorXd gradient = features_.transposed_times(derivatives.gradients) + lambda * solution_.slopes;
  const Eigen::VectorXd downhill = level_gradient * curvature.mean() - gradient;
  LogRate change{.slopes = is_narrow || lambda == 0 ? curvature.solve_directly(downhill, lambda, free_)
                                                    : curvature.solve_iteratively(downhill, lambda)};
  change.level = -level_gradient / curvature.total() - curvature.mean().dot(change.slopes);
  return {change, change.on(features_), -level_gradient * change.level - gradient.dot(change.slopes)};
}

/// The first of 1, 1/2, 1/4... that meets Armijo's condition, or 0 if none does.
double Solver::step_length(const Step& step, const Derivatives& derivatives, double lambda) const {
  constexpr int most_halvings = 100;
  constexpr double least_share_of_descent = 0.1;
  const Eigen::VectorXd& change = step.change.slopes;
  for (int halvings = 0; halvings < most_halvings && step.descent > 0; ++halvings) {
    const double length = std::ldexp(1.0, -halvings);
    const double penalty_rise = lambda * length * change.dot(solution_.slopes + length / 2 * change);
    const double rise = likelihood_.rise(derivatives, length * step.moves) + penalty_rise;
    if (rise <= -least_share_of_descent * length * step.descent) return length;
  }
  return 0;
}

void Solver::take(const Step& step, double length) {
  solution_.level += length * step.change.level;
  solution_.slopes += length * step.change.slopes;
  log_rates_ += length * step.moves;
}

}  // namespace foldwise::glm
