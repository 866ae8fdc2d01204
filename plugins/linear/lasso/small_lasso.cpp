#include "small_lasso.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "../core/algebra.hpp"

namespace foldwise::linear {

bool SmallLasso::descend(double tolerance, const Context& context) {
  const auto sweeps_between_jumps = static_cast<int>(2 + slopes.n_elem / 16);
  for (int sweeps = 1; sweeps <= 10'000; ++sweeps) {
    context.throw_if_cancelled();
    if (sweep() <= tolerance) return true;
    if (sweeps % sweeps_between_jumps != 0) continue;
    while (!jump()) context.throw_if_cancelled();
  }
  return false;
}

void SmallLasso::set(arma::uword index, double slope) {
  if (slope != slopes[index]) correlations -= (slope - slopes[index]) * products.col(index);
  slopes[index] = slope;
}

/// Returns the norm of the largest change that one slope made to the fitted values.
double SmallLasso::sweep() {
  double largest = 0;
  for (arma::uword index = 0; index < slopes.n_elem; ++index) {
    const double square = products.at(index, index);
    const double pull = correlations[index] + square * slopes[index];
    const double slope = std::abs(pull) <= lambda ? 0 : (pull - std::copysign(lambda, pull)) / square;
    largest = std::max(largest, std::abs(slope - slopes[index]) * std::sqrt(square));
    set(index, slope);
  }
  return largest;
}

/// Steps towards the minimum for the present signs. Returns false if it had to stop early because a slope became 0.
bool SmallLasso::jump() {
  const arma::uvec support = arma::find(slopes);
  arma::mat matrix = products.submat(support, support);
  // If columns depend on each other the matrix is singular. A tiny ridge makes the step very long in the direction
  // that leaves the fit unchanged, so it ends where one of those slopes reaches 0.
  matrix.diag() *= 1 + 1e-12;
  const std::optional<Factor> factor = Factor::of(std::move(matrix));
  if (!factor) return true;
  const arma::vec before = slopes.elem(support);
  const arma::vec step = factor->solve(correlations.elem(support) - lambda * arma::sign(before));
  const auto reach = [&](arma::uword index) {
    return before[index] * step[index] < 0 ? -before[index] / step[index] : infinity;
  };
  double length = 1;
  for (arma::uword index = 0; index < support.n_elem; ++index) length = std::min(length, reach(index));
  for (arma::uword index = 0; index < support.n_elem; ++index) {
    set(support[index], reach(index) == length ? 0 : before[index] + length * step[index]);
  }
  return length == 1;
}

}  // namespace foldwise::linear
