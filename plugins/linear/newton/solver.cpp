#include "solver.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "../core/algebra.hpp"
#include "../core/conjugate_gradients.hpp"

namespace foldwise::linear {

TruncatedNewton::TruncatedNewton(SummedLoss& loss, const Context& context)
    : loss_(loss),
      context_(context),
      point_(loss.start()),
      current_(loss.evaluate(point_)),
      first_loss_(current_.loss) {
  require_finite(current_.gradient);
}

bool TruncatedNewton::minimize(double lambda) {
  constexpr std::size_t most_solutions = 3;
  if (lambda != lambda_ && lambda_ > 0) {
    if (solutions_.size() == most_solutions) solutions_.pop_front();
    solutions_.push_back({std::log(lambda_), point_});
  }
  const bool is_new = std::exchange(lambda_, lambda) != lambda;
  if (is_new && solutions_.size() > 1) extrapolate();
  return descend();
}

/// Extrapolates the last solutions by a Lagrange polynomial in log(lambda), and moves there if the objective is lower.
void TruncatedNewton::extrapolate() {
  arma::mat guess(arma::size(point_));
  for (const Solution& solution : solutions_) {
    double weight = 1;
    for (const Solution& other : solutions_) {
      if (&other != &solution)
        weight *= (std::log(lambda_) - other.log_lambda) / (solution.log_lambda - other.log_lambda);
    }
    guess += weight * solution.point;
  }
  LossAndGradient reached = loss_.evaluate(guess);
  if (objective(guess, reached.loss) < objective()) {
    point_ = std::move(guess);
    current_ = std::move(reached);
  } else {
    current_ = loss_.evaluate(point_);
  }
}

bool TruncatedNewton::descend() {
  constexpr int most_steps = 200;
  int products_left = 20'000;
  std::optional<NewtonSystem> system;
  double value_at_preconditioner = infinity;
  for (int steps = 0; steps < most_steps && products_left > 0; ++steps) {
    const double value = objective();
    if (!std::isfinite(value)) throw Failure("the fit overflowed; scale the features and the target");
    if (!system || (!loss_.is_quadratic() && value < 0.8 * value_at_preconditioner)) {
      system.emplace(loss_, lambda_, context_);
      value_at_preconditioner = value;
    } else {
      system->follow();
    }
    // The second term is the rounding error of a fit that is nearly exact.
    const double tolerance = (loss_.is_quadratic() ? 1e-17 : 1e-15) * value + 1e-28 * first_loss_;
    const arma::mat slope = gradient();
    ConjugateGradients solver(*system, -slope);
    if (solver.error() <= tolerance) return true;
    // A share that shrinks with the root of the error keeps the convergence superlinear (Nocedal and Wright, 7.1).
    const double share = loss_.is_quadratic() ? 0 : std::min(0.01, 0.1 * std::sqrt(solver.error() / value));
    const double goal = std::max(share * solver.error(), tolerance / 4);
    while (solver.error() > goal && products_left > 0 && solver.advance()) --products_left;
    const double decrement = -arma::dot(slope, solver.solution());
    if (!advance(solver.solution(), decrement)) return false;
    if (decrement <= tolerance) return solver.error() <= goal;
  }
  return false;
}

/// Moves along `step`, halving it until the objective falls by Armijo's margin, with an allowance for rounding error.
/// Returns false if no length does.
bool TruncatedNewton::advance(const arma::mat& step, double decrement) {
  const double before = objective();
  const double rounding = 1e-12 * before + 1e-15 * std::sqrt(before * first_loss_);
  for (int halvings = 0; halvings < 50; ++halvings) {
    const double length = std::ldexp(1.0, -halvings);
    arma::mat point = point_ + length * step;
    LossAndGradient reached = loss_.evaluate(point);
    if (objective(point, reached.loss) - before <= rounding - 1e-4 * length * decrement) {
      point_ = std::move(point);
      current_ = std::move(reached);
      return true;
    }
  }
  current_ = loss_.evaluate(point_);
  return false;
}

arma::mat TruncatedNewton::gradient() const {
  arma::mat gradient = current_.gradient + lambda_ * point_;
  gradient.row(0) = current_.gradient.row(0);
  return gradient;
}

double TruncatedNewton::objective(const arma::mat& point, double loss) const {
  double squares = 0;
  for (arma::uword output = 0; output < point.n_cols; ++output) {
    const arma::vec slopes = as_armadillo({point.colptr(output) + 1, point.n_rows - 1});
    squares += arma::dot(slopes, slopes);
  }
  return loss + lambda_ * squares / 2;
}

}  // namespace foldwise::linear
