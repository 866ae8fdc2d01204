#include "quadratic.hpp"

#include <algorithm>
#include <cmath>

#include "../core/conjugate_gradients.hpp"

namespace foldwise::linear {
namespace {

/// The quadratic restricted to the active set, on which the signs are fixed, as a System for ConjugateGradients.
struct Face {
  WorkingSet set;
  const Curvature& curvature;
  arma::vec diagonal;
  arma::vec values;

  /// If columns depend on each other the Hessian is singular. A tiny ridge makes the step very long in the direction
  /// that leaves the fit unchanged, so that it ends where one of those slopes reaches 0.
  [[nodiscard]] arma::mat times(const arma::mat& change) const {
    return set.hessian_times(curvature, change) + 1e-12 * diagonal % change;
  }

  [[nodiscard]] arma::mat precondition(const arma::mat& gradient) const { return gradient / diagonal; }

  /// The share of `step` at which a slope reaches 0; infinite if it never does.
  [[nodiscard]] double reach(Index index, const arma::mat& step) const {
    return set[index].penalty.absolute > 0 && values[index] * step[index] < 0 ? -values[index] / step[index] : infinity;
  }

  [[nodiscard]] double first_reach(const arma::mat& step) const {
    double length = infinity;
    for (Index index = 0; index < set.size(); ++index) length = std::min(length, reach(index, step));
    return length;
  }

  /// length * step, except that a slope stops at 0.
  [[nodiscard]] arma::vec projected(const arma::mat& step, double length) const {
    arma::vec change = length * step;
    for (Index index = 0; index < set.size(); ++index) {
      if (reach(index, step) <= length) change[index] = -values[index];
    }
    return change;
  }

  /// A projected search (Moré and Toraldo 1991), which can set many slopes to 0 at once. A step that stops where the
  /// first slope reaches 0 always lowers the objective. A longer, projected step is taken only if it lowers it more.
  [[nodiscard]] arma::vec best_change(const arma::mat& step, const arma::vec& gradient) const {
    const double safe = std::min(first_reach(step), 1.0);
    // A solution of conjugate gradients has step' H step = -gradient' step.
    const double safe_rise = arma::dot(gradient, step) * safe * (1 - safe / 2);
    for (const double length : {1.0, 0.3, 0.1, 0.01}) {
      if (length <= safe) break;
      arma::vec change = projected(step, length);
      if (arma::dot(change, gradient) + arma::dot(change, times(change)) / 2 < safe_rise) return change;
    }
    return projected(step, safe);
  }
};

}  // namespace

void ElasticQuadratic::descend(double goal, const Context& context) {
  constexpr int most_sweeps = 500;
  double previous = infinity;
  for (int sweeps = 0; sweeps < most_sweeps; ++sweeps) {
    context.throw_if_cancelled();
    const double gain = sweep();
    if (!(gain > goal)) return;
    const bool is_slow = gain > 0.25 * previous;
    if (is_slow) solve_for_signs(std::max(goal / 2, 1e-6 * gain), context);
    previous = is_slow ? infinity : gain;
  }
}

/// Minimizes along each coefficient in turn. Returns the sum of curvature * change^2, which is about twice the gain.
double ElasticQuadratic::sweep() {
  double gain = 0;
  arma::vec pulls;  // The expansion's derivative in the scores of the present output.
  for (Index index = 0; index < set.size(); ++index) {
    const auto& [place, output, column, penalty] = set[index];
    if (index == 0 || output != set[index - 1].output) pulls = residuals.col(output) + curvature.applied(moves, output);
    const double pull = (diagonal[index] - penalty.squared) * values[index] - column->dot(pulls.memptr());
    const double value =
        std::abs(pull) <= penalty.absolute ? 0 : (pull - std::copysign(penalty.absolute, pull)) / diagonal[index];
    const double change = value - std::exchange(values[index], value);
    if (change == 0) continue;
    column->add_to(moves.colptr(output), change);
    column->add_to(pulls.memptr(), change, curvature.diagonal.colptr(output));
    gain += diagonal[index] * change * change;
  }
  return gain;
}

void ElasticQuadratic::solve_for_signs(double goal, const Context& context) {
  Indices free;
  for (Index index = 0; index < set.size(); ++index) {
    if (values[index] != 0 || set[index].penalty.absolute == 0) free.push_back(index);
  }
  const Face face{set.subset(free), curvature, gather<double>(diagonal, free), gather<double>(values, free)};
  arma::mat pulls = moves;
  curvature.apply(pulls, {static_cast<Index>(pulls.n_rows)});
  arma::vec gradient = face.set.smooth_gradient(pulls + residuals, face.values);
  for (Index index = 0; index < face.set.size(); ++index) {
    gradient[index] += std::copysign(face.set[index].penalty.absolute, face.values[index]);
  }

  constexpr Index steps_despite_signs = 20;
  ConjugateGradients solver(face, -gradient);
  for (Index steps = 1; steps <= 100 + 4 * face.set.size() && solver.error() > goal && solver.advance(); ++steps) {
    context.throw_if_cancelled();
    if (steps >= steps_despite_signs && face.first_reach(solver.solution()) < 1) break;
  }
  const arma::vec change = face.best_change(solver.solution(), gradient);
  for (Index index = 0; index < face.set.size(); ++index) values[free[index]] += change[index];
  moves += face.set.scores(change);
}

}  // namespace foldwise::linear
