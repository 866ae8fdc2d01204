// About how long the penalized models take for a path of some penalties on one split.
#pragma once

#include <algorithm>
#include <cmath>

#include "../../numerics/work.hpp"

namespace foldwise::linear {

/// Sparse rows are solved by iterations, each of which passes over the entries and the weights.
inline double sparse_seconds(const numerics::Work& work, double penalties) {
  return 6e-8 * penalties * work.outputs() * (work.rows * work.entries + work.columns);
}

/// The Gram matrix is of the columns or of the rows, whichever are fewer. Several penalties share one decomposition.
inline double ridge_seconds(const numerics::Work& work, double penalties) {
  if (work.is_sparse()) return sparse_seconds(work, penalties);
  const double side = std::min(work.rows, work.columns);
  return work.rows * work.columns * (6e-9 + 2e-11 * side) + 6e-11 * std::min(penalties, 3.0) * std::pow(side, 3);
}

inline double lasso_seconds(const numerics::Work& work, double penalties) {
  if (work.is_sparse()) return sparse_seconds(work, penalties);
  return work.columns * (1.9e-8 * work.rows + 4.2e-8 * penalties * std::min(work.rows, work.columns));
}

/// A warm start halves the work. The cost per row is quadratic in the number of coefficients up to 500, and linear
/// beyond, where the solver forms only parts of the Hessian. Wide data are first reduced to their row space.
inline double logistic_seconds(const numerics::Work& work, double penalties) {
  if (work.is_sparse()) return sparse_seconds(work, penalties);
  const double to_reduce = work.columns > work.rows ? ridge_seconds(work, 1) : 0;
  const double weights = std::min(work.rows, work.columns) * work.outputs();
  const double of_row = 2.1e-7 * work.outputs() + 9e-11 * weights * std::min(weights, 500.0);
  return to_reduce + (1 + penalties) / 2 * work.rows * of_row;
}

}  // namespace foldwise::linear
