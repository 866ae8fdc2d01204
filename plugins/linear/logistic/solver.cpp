#include "solver.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace foldwise::linear {
namespace {

constexpr int most_steps = 2000;
constexpr int most_settling_steps = 100;
constexpr std::size_t most_pairs = 20;

}  // namespace

LogisticSolver::LogisticSolver(Likelihood& likelihood, const Context& context)
    : likelihood_(likelihood), context_(context), preconditioner_(likelihood, context), point_(likelihood.start()) {}

LogisticSolution LogisticSolver::minimize(SlopePenalty penalty) {
  if (likelihood_.class_count() == 1) return {point_};
  const bool is_warm = !current_.gradient.is_empty();
  begin(std::move(penalty));
  const std::optional<arma::mat> last_step = is_warm ? follow_path() : descend(plan());
  if (!last_step) return {point_, Status::unfinished};
  if (penalty_.lambda == 0) {
    // If a step no longer lowers the loss but still moves some row's score, the slopes are diverging.
    const bool separated = largest_move(*last_step) > 0.05 || current_.loss < 1e-9 * likelihood_.total_weight();
    return {point_ + *last_step, separated ? Status::separated : Status::unconfirmed};
  }
  if (!may_be_flat()) return {point_ + *last_step};
  if (preconditioner_.is_whole()) return settle();
  // Along a flat direction the last step can be of any length.
  return {largest_move(*last_step) < 0.01 ? point_ + *last_step : point_, Status::unconfirmed};
}

/// Minimizes for a new penalty, from the solution for the last one. The first step is the tangent to the path of
/// solutions. The path curves, so the tangent's error grows with the square of its length, and so with the decrement.
/// `bend_` is that error per unit of decrement as seen at the last penalty, and gives a second-order correction.
std::optional<arma::mat> LogisticSolver::follow_path() {
  Step step = plan();
  if (step.decrement <= tolerance()) return step.change;
  const arma::mat aim = point_ + step.change;
  const double decrement = step.decrement;
  if (!bend_.is_empty()) {
    const arma::mat bent = step.change + decrement * bend_;
    const double gain = -arma::dot(gradient(), bent);
    if (gain > decrement / 2 && gain < 3 * decrement) step = {bent, gain};
  }
  std::optional<arma::mat> last_step = descend(std::move(step));
  if (last_step) bend_ = (point_ + *last_step - aim) / decrement;
  return last_step;
}

/// Takes steps until the objective is within the tolerance of its minimum. Returns the next step, which is so small
/// that the caller adds it without evaluating the loss. Returns none if the minimum was not reached.
std::optional<arma::mat> LogisticSolver::descend(Step step) {
  double remaining = step.decrement;
  for (int steps = 0; remaining > tolerance(); ++steps) {
    if (steps == most_steps || !advance(step)) return std::nullopt;
    const double previous = step.decrement;
    step = plan();
    const double contraction = step.decrement / previous;
    // The planned step will be taken in any case, so what matters is the decrement after it. Predict that from the
    // slower of the last two contractions, with a safety factor of 10.
    const double pace = std::max(contraction, std::exchange(last_contraction_, contraction));
    remaining = step.decrement * std::clamp(10 * pace, 1e-3, 1.0);
    if (remaining > tolerance() && contraction > 1e-4) ++slow_steps_;
    if (is_stale()) {
      refresh();
      step = plan();
    }
  }
  return std::move(step.change);
}

/// Whether the objective may be nearly flat in some direction. The penalty adds curvature along the slopes, unless
/// lambda is tiny. It adds none along the levels, so those are checked when there are several.
bool LogisticSolver::may_be_flat() const {
  if (penalty_.lambda < negligible_lambda_) return true;
  return has_flat_levels(likelihood_, objective(point_, current_.loss));
}

/// Where the objective is flat, it can be at its minimum to the last digit while the scores of a well-separated class
/// are still far off. An old Hessian does not show that. So this takes Newton steps, each with a fresh Hessian, until
/// the scores themselves stop changing.
LogisticSolution LogisticSolver::settle() {
  double previous_move = infinity;
  for (int steps = 0; steps < most_settling_steps; ++steps) {
    refresh();
    const Step step = plan();
    const double move = largest_move(step.change);
    if (move < 1e-7) return {point_ + step.change, preconditioner_.is_exact() ? Status::settled : Status::unconfirmed};
    const bool only_rounding_is_left = move < 1e-3 && move >= std::exchange(previous_move, move);
    if (only_rounding_is_left) return {point_, Status::unconfirmed};
    if (!(step.decrement > 0) || !advance(step)) break;
  }
  return {point_, Status::unfinished};
}

arma::mat LogisticSolver::gradient() const {
  arma::mat gradient = current_.gradient + penalty_.times(point_);
  penalty_.freeze(gradient);
  return gradient;
}

LogisticSolver::Step LogisticSolver::plan() const {
  const arma::mat slope = gradient();
  arma::mat change = direction(slope);
  const double decrement = -arma::dot(slope, change);
  return {std::move(change), decrement};
}

void LogisticSolver::begin(SlopePenalty penalty) {
  penalty_ = std::move(penalty);
  if (!current_.gradient.is_empty()) return preconditioner_.set_penalty(penalty_);
  current_ = likelihood_.evaluate(point_);
  refresh();
  negligible_lambda_ = negligible_lambda(preconditioner_.trace(), likelihood_.design().count());
}

/// Whether the Hessian should be computed anew. Without a penalty that is after every step: only true Newton steps
/// can tell a minimum from a loss that keeps falling ever more slowly, as it does for separable classes.
bool LogisticSolver::is_stale() const {
  return (penalty_.lambda == 0 && preconditioner_.is_whole()) || slow_steps_ >= preconditioner_.cost();
}

void LogisticSolver::refresh() {
  preconditioner_.refresh(penalty_);
  pairs_.clear();
  slow_steps_ = 0;
}

double LogisticSolver::objective(const arma::mat& point, double loss) const {
  return loss + arma::dot(point, penalty_.times(point)) / 2;
}

/// The Newton decrement at which to stop. The decrement is about twice the objective's distance from its minimum.
double LogisticSolver::tolerance() const {
  return penalty_.lambda == 0 ? 1e-12 * likelihood_.total_weight() : 1e-14 * objective(point_, current_.loss);
}

/// The L-BFGS two-loop recursion, with the preconditioner as the first guess of the inverse Hessian.
arma::mat LogisticSolver::direction(arma::mat gradient) const {
  const auto count = std::ssize(pairs_);
  std::vector<arma::mat> changes(count);
  std::vector<double> curvatures(count);
  std::vector<double> shares(count);
  for (Index index = count - 1; index >= 0; --index) {
    const Pair& pair = pairs_[index];
    changes[index] = pair.change + penalty_.times(pair.step);
    curvatures[index] = arma::dot(pair.step, changes[index]);
    shares[index] = arma::dot(pair.step, gradient) / curvatures[index];
    gradient -= shares[index] * changes[index];
  }
  arma::mat step = preconditioner_.solve(std::move(gradient));
  for (Index index = 0; index < count; ++index) {
    step += (shares[index] - arma::dot(changes[index], step) / curvatures[index]) * pairs_[index].step;
  }
  return -step;
}

/// Moves along `step`, shortening it until the objective falls by Armijo's margin, with an allowance for rounding
/// error. Returns false if no length does.
bool LogisticSolver::advance(const Step& step) {
  const double decrement = step.decrement;
  const double before = objective(point_, current_.loss);
  // The objective cannot fall below 0, so a step that predicts a much larger fall has a wrong curvature. Shorten it.
  double length = std::min(1.0, 4 * before / decrement);
  for (int attempt = 0; attempt < 60; ++attempt) {
    arma::mat point = point_ + length * step.change;
    LossAndGradient reached = likelihood_.evaluate(point);
    const double rise = objective(point, reached.loss) - before;
    if (rise <= 1e-12 * before - 1e-4 * length * decrement) {
      remember({length * step.change, reached.gradient - current_.gradient});
      point_ = std::move(point);
      current_ = std::move(reached);
      return true;
    }
    const double parabola_minimum = length * decrement / (2 * (rise + length * decrement));
    length *= std::isfinite(rise) ? std::clamp(parabola_minimum, 0.1, 0.5) : 0.1;
  }
  current_ = likelihood_.evaluate(point_);
  return false;
}

void LogisticSolver::remember(Pair pair) {
  penalty_.freeze(pair.change);
  if (arma::dot(pair.step, pair.change) <= 0) return;
  if (pairs_.size() == most_pairs) pairs_.pop_front();
  pairs_.push_back(std::move(pair));
}

/// The largest change that `step` makes to any training row's score.
double LogisticSolver::largest_move(const arma::mat& step) const {
  const Design& design = likelihood_.design();
  return arma::abs(likelihood_.functions(step).on(design.terms(), design.all(), context_)).max();
}

}  // namespace foldwise::linear
