#include "sparse_solver.hpp"

#include <algorithm>
#include <cmath>

#include "../numerics/sparse.hpp"

namespace foldwise::svm {

SparseSolver::SparseSolver(const Problem& problem, double epsilon, const Matrix& features)
    : problem_(problem),
      epsilon_(epsilon),
      features_(features),
      squared_factors_(features.columns),
      slopes_(features.columns),
      variables_(problem.rows.size()),
      residuals_(problem.rows.size()) {
  for (Index column = 0; column < features.columns; ++column)
    squared_factors_[column] = features.factor(column) * features.factor(column);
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
  Hyperplane function{.bias = problem_.target_offset + optimal_bias(variables_, residuals_, epsilon_, gap_)};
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

/// Sweeps until the gap is at most `goal`, and drops on the way each variable that no other could trade with. Returns
/// how many rows it visited, which exceeds `most_visits` by less than one sweep.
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

/// Pairs the variable that gains most by rising with the one that gains most by falling, then the next two, and so on.
/// One that still has room after its partner has reached a stop goes on to the next partner.
void SparseSolver::sweep(std::span<const Index> rows, const Gap& gap) {
  std::vector<std::pair<double, Index>> rising;
  std::vector<std::pair<double, Index>> falling;
  for (const Index row : rows) {
    if (slope_above(row) > gap.low) rising.emplace_back(slope_above(row), row);
    if (slope_below(row) < gap.high) falling.emplace_back(slope_below(row), row);
  }
  std::sort(rising.begin(), rising.end(), std::greater());
  std::sort(falling.begin(), falling.end());
  auto up = rising.begin();
  auto down = falling.begin();
  while (up != rising.end() && down != falling.end() && up->first > down->first) {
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
  const double step = std::min({gain / squared_distance(entries(rising), entries(falling)),
                                receiver.stop_above() - receiver.value, giver.value - giver.stop_below()});
  receiver.move(step, receiver.stop_above());
  giver.move(-step, giver.stop_below());
  add_to_slopes(rising, step);
  add_to_slopes(falling, -step);
}

double SparseSolver::squared_distance(const SparseRow& first, const SparseRow& second) const {
  constexpr std::int32_t past_end = std::numeric_limits<std::int32_t>::max();
  double sum = 0;
  for (std::size_t left = 0, right = 0; left < first.values.size() || right < second.values.size();) {
    const std::int32_t left_column = left < first.values.size() ? first.columns[left] : past_end;
    const std::int32_t right_column = right < second.values.size() ? second.columns[right] : past_end;
    const std::int32_t column = std::min(left_column, right_column);
    double difference = 0;
    if (left_column == column) difference += first.values[left++];
    if (right_column == column) difference -= second.values[right++];
    sum += squared_factors_[column] * difference * difference;
  }
  return sum;
}

void SparseSolver::add_to_slopes(Index row, double amount) {
  const SparseRow stored = entries(row);
  for (std::size_t entry = 0; entry < stored.values.size(); ++entry) {
    const Index column = stored.columns[entry];
    slopes_[column] += amount * stored.values[entry] * squared_factors_[column];
  }
}

}  // namespace foldwise::svm
