#include "sparse_solver.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "../numerics/sparse.hpp"

namespace foldwise::svm {

SparseSolver::SparseSolver(const Problem& problem, double epsilon, const Matrix& features)
    : problem_(problem),
      epsilon_(epsilon),
      features_(features),
      squared_factors_(features.columns),
      slopes_(features.columns),
      variables_(problem.rows.size()),
      residuals_(problem.rows.size()),
      squared_lengths_(problem.rows.size()),
      scratch_(features.columns) {
  for (Index column = 0; column < features.columns; ++column)
    squared_factors_[column] = features.factor(column) * features.factor(column);
  for (Index row = 0; row < count(); ++row) squared_lengths_[row] = inner_product(row, row);
  least_curvature_ =
      std::max(1e-3 * std::accumulate(squared_lengths_.begin(), squared_lengths_.end(), 0.0) / count(), 1e-150);
}

void SparseSolver::solve(double cost, double tolerance, const Context& context) {
  for (Index row = 0; row < count(); ++row) problem_.set_bounds(variables_[row], row, cost);
  const Indices all = first_indices(count());
  Index visits_left = std::max<Index>(20'000'000, 2'000 * count());
  for (gap_ = survey(all); gap_.size() > tolerance; gap_ = survey(all)) {
    if (visits_left <= 0) return context.warn("svm: the solver stopped at its limit of steps; lower C");
    visits_left -= count() + narrow(std::max(gap_.size() / 4, 0.8 * tolerance), 10 * count(), context);
  }
}

Hyperplane SparseSolver::solution() const {
  Hyperplane function{.bias = bias()};
  for (std::int32_t column = 0; column < std::ssize(slopes_); ++column) {
    if (slopes_[column] == 0) continue;
    function.columns.push_back(column);
    function.weights.push_back(slopes_[column] / features_.factor(column));
    function.bias += slopes_[column] * features_.offset(column);
  }
  return function;
}

Indices SparseSolver::support() const {
  Indices rows;
  for (Index row = 0; row < count(); ++row) {
    if (variables_[row].value != 0) rows.push_back(problem_.rows[row]);
  }
  return rows;
}

double SparseSolver::squared_norm() const {
  double sum = 0;
  for (Index column = 0; column < std::ssize(slopes_); ++column) {
    if (slopes_[column] != 0) sum += slopes_[column] * slopes_[column] / squared_factors_[column];
  }
  return sum;
}

void SparseSolver::refresh_residual(Index row) {
  residuals_[row] = problem_.targets[row] - numerics::dot(entries(row), slopes_.data());
}

/// Refreshes the residuals of these rows, and gives their gap.
Gap SparseSolver::survey(std::span<const Index> rows) {
  Gap gap{-infinity, infinity};
  for (const Index row : rows) {
    refresh_residual(row);
    if (!std::isfinite(residuals_[row])) throw Failure("the solver overflowed; scale the features or lower C");
    gap = {std::max(gap.high, slope_above(row)), std::min(gap.low, slope_below(row))};
  }
  return gap;
}

/// Sweeps until the gap is at most `goal`. On the way it drops each variable that is in no violating pair (shrinking).
/// Returns how many rows it visited, which exceeds `most_visits` by less than one sweep.
Index SparseSolver::narrow(double goal, Index most_visits, const Context& context) {
  Indices active = first_indices(count());
  Index visits = 0;
  for (Gap gap = gap_; gap.size() > goal && visits < most_visits; gap = survey(active)) {
    context.throw_if_cancelled();
    std::erase_if(active, [&](Index row) { return slope_above(row) < gap.low && slope_below(row) > gap.high; });
    sweep(active, gap);
    visits += std::ssize(active);
  }
  return visits;
}

/// The bias at which the single-coordinate Newton steps of the free variables sum to 0.
double SparseSolver::balancing_bias(std::span<const Index> rows, const Gap& gap) const {
  double sum = 0;
  double total = 0;
  for (const Index row : rows) {
    if (!variables_[row].is_free()) continue;
    sum += slope_above(row) / curvature(row);
    total += 1 / curvature(row);
  }
  return total > 0 ? sum / total : gap.centre();
}

/// Ranks the variables by their single-coordinate steps, and pairs the largest upward step with the largest downward
/// one, then the next two, and so on. If only one of a pair reaches 0 or a bound, the other goes on to the next
/// partner. The maximal violating pair is always updated too, which ensures convergence.
void SparseSolver::sweep(std::span<const Index> rows, const Gap& gap) {
  const double bias = balancing_bias(rows, gap);
  std::vector<std::pair<double, Index>> rising;
  std::vector<std::pair<double, Index>> falling;
  for (const Index row : rows) {
    if (slope_above(row) > bias) rising.emplace_back((slope_above(row) - bias) / curvature(row), row);
    if (slope_below(row) < bias) falling.emplace_back((slope_below(row) - bias) / curvature(row), row);
  }
  std::sort(rising.begin(), rising.end(), std::greater());
  std::sort(falling.begin(), falling.end());

  trade(std::ranges::max(rows, {}, [&](Index row) { return slope_above(row); }),
        std::ranges::min(rows, {}, [&](Index row) { return slope_below(row); }));
  auto up = rising.begin();
  auto down = falling.begin();
  while (up != rising.end() && down != falling.end()) {
    trade(up->second, down->second);
    const bool up_is_free = variables_[up->second].is_free();
    const bool down_is_free = variables_[down->second].is_free();
    if (!up_is_free || down_is_free) ++up;
    if (!down_is_free || up_is_free) ++down;
  }
}

/// Takes the best step for this pair, in whichever direction gains now.
void SparseSolver::trade(Index rising, Index falling) {
  refresh_residual(rising);
  refresh_residual(falling);
  if (slope_above(rising) <= slope_below(falling)) std::swap(rising, falling);
  const double gain = slope_above(rising) - slope_below(falling);
  if (gain <= 0) return;
  Variable& receiver = variables_[rising];
  Variable& giver = variables_[falling];
  const double step = std::min({gain / squared_distance(rising, falling), receiver.stop_above() - receiver.value,
                                giver.value - giver.stop_below()});
  receiver.move(step, receiver.stop_above());
  giver.move(-step, giver.stop_below());
  add_to_slopes(rising, step);
  add_to_slopes(falling, -step);
}

double SparseSolver::inner_product(Index first, Index second) {
  const Matrix::Entries stored = entries(first);
  for (std::size_t entry = 0; entry < stored.values.size(); ++entry)
    scratch_[stored.columns[entry]] = stored.values[entry] * squared_factors_[stored.columns[entry]];
  const double product = numerics::dot(entries(second), scratch_.data());
  for (const Index column : stored.columns) scratch_[column] = 0;
  return product;
}

/// Rounded up, since a distance that is too small would make a step overshoot.
double SparseSolver::squared_distance(Index first, Index second) {
  return std::max((1 + 1e-14) * (squared_lengths_[first] + squared_lengths_[second]) - 2 * inner_product(first, second),
                  0.0);
}

void SparseSolver::add_to_slopes(Index row, double amount) {
  const Matrix::Entries stored = entries(row);
  for (std::size_t entry = 0; entry < stored.values.size(); ++entry) {
    const Index column = stored.columns[entry];
    slopes_[column] += amount * stored.values[entry] * squared_factors_[column];
  }
}

}  // namespace foldwise::svm
