#include "solver.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace foldwise::svm {

Solver::Solver(const Problem& problem, double epsilon, KernelCache& cache)
    : problem_(problem),
      epsilon_(epsilon),
      cache_(cache),
      variables_(problem.targets.size()),
      residuals_(problem.targets),
      shrinker_(count(), std::min(Smo::most_variables, cache.capacity())) {
  residuals_.resize(count() + numerics::panel_width);
}

void Solver::solve(double cost, double tolerance, const Context& context) {
  raise_cost(cost);
  shrinker_.reset_size();
  Index steps_left = std::max<Index>(10'000'000, 100 * count());
  for (gap_ = shrinker_.survey(residuals_); gap_.size() > tolerance; gap_ = shrinker_.survey(residuals_)) {
    context.throw_if_cancelled();
    if (steps_left <= 0)
      return context.warn("svm: the solver stopped at its limit of steps; scale the features or lower C");
    steps_left -= std::max<Index>(run_round(tolerance, context), 1);
  }
  if (rounding_shows()) context.warn("svm: rounding in the kernel blurs the fit; scale the features or lower C");
}

Expansion Solver::solution(const Kernel& kernel) const {
  Expansion function{.kernel = kernel, .bias = bias()};
  for (Index row = 0; row < count(); ++row) {
    if (variables_[row].value == 0) continue;
    function.support.push_back(problem_.rows[row]);
    function.coefficients.push_back(variables_[row].value);
  }
  return function;
}

double Solver::squared_norm() const {
  double sum = 0;
  for (Index row = 0; row < count(); ++row) sum += variables_[row].value * (problem_.targets[row] - residuals_[row]);
  return std::max(sum, 0.0);
}

/// Sets the bounds for a higher cost, and multiplies the solution by the best factor that keeps it within them. The
/// residuals scale with it, so this needs no kernel row.
void Solver::raise_cost(double cost) {
  double linear_term = 0;
  for (Index row = 0; row < count(); ++row) {
    linear_term += problem_.targets[row] * variables_[row].value - epsilon_ * std::abs(variables_[row].value);
  }
  const double quadratic_term = squared_norm();
  const double factor = quadratic_term > 0 ? std::clamp(linear_term / quadratic_term, 1.0, cost / cost_) : 1;
  cost_ = cost;
  for (Index row = 0; row < count(); ++row) {
    const double target = problem_.targets[row];
    Variable& variable = variables_[row];
    problem_.set_bounds(variable, row, cost);
    variable.move((factor - 1) * variable.value, variable.value > 0 ? variable.high : variable.low);
    shrinker_.note(row, variable, epsilon_);
    residuals_[row] = target - factor * (target - residuals_[row]);
  }
}

/// Whether the rounding errors of the single-precision kernel, summed over the coefficients, exceed a twentieth of a
/// typical target.
bool Solver::rounding_shows() const {
  double squares = 0;
  for (const Variable& variable : variables_) squares += variable.value * variable.value;
  return 0x1p-24 * largest_kernel_ * std::sqrt(squares) > as_eigen(problem_.targets).norm() / std::sqrt(count()) / 20;
}

/// Returns the number of steps.
Index Solver::run_round(double tolerance, const Context& context) {
  const std::span<const Index> members = shrinker_.choose(gap_);
  const std::vector<const float*> rows = cache_.rows(members, context);
  smo_.start({members, rows, epsilon_, gap_}, variables_, residuals_);
  const Index steps = smo_.run(std::max(shrinker_.takes_all() ? 1e-3 : 0.15, 0.8 * tolerance / gap_.size()));

  largest_kernel_ = std::max<double>(largest_kernel_, smo_.largest_kernel());
  changes_.clear();
  for (Index place = 0; place < std::ssize(members); ++place) {
    const Variable& moved = smo_.variables()[place];
    const double amount = moved.value - std::exchange(variables_[members[place]], moved).value;
    if (amount == 0) continue;
    changes_.push_back({amount, rows[place]});
    shrinker_.note(members[place], moved, epsilon_);
  }
  if (steps > std::ssize(changes_)) shrinker_.grow();
  shrinker_.forget_bound(variables_);
  update_residuals(tolerance);
  return steps;
}

/// Sums in single precision, which is twice as fast, if the rounding error of that stays far below the tolerance.
void Solver::update_residuals(double tolerance) {
  double size = 0;
  for (const Change& change : changes_) size += std::abs(change.amount);
  if (!std::isfinite(size)) throw Failure("the solver overflowed; scale the features or lower C");
  const std::span<double> residuals = std::span(residuals_).first(count());
  if (size * largest_kernel_ * 0x1p-24 < tolerance / 20 && size < 1e30) {
    subtract_changes<float>(changes_, residuals);
  } else {
    subtract_changes<double>(changes_, residuals);
  }
}

}  // namespace foldwise::svm
