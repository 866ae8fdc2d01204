#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace foldwise {

/// Whether `a` is better than `b` by more than rounding. A number is better than NaN.
inline bool is_better(double a, double b, bool higher_is_better) {
  if (std::isnan(a) || std::isnan(b)) return !std::isnan(a);
  const double margin = std::isfinite(a) && std::isfinite(b) ? 1e-12 * std::max(std::abs(a), std::abs(b)) : 0;
  return higher_is_better ? a > b + margin : a < b - margin;
}

/// The corners of a best-so-far curve. The first vector numbers, from 1, each trial that beat all earlier ones, and the
/// last trial. The second has the best error up to each. Errors {5, 6, 3, 4} give {1, 3, 4} and {5, 3, 3}.
inline std::pair<std::vector<double>, std::vector<double>> improvements(std::span<const double> errors,
                                                                        bool higher_is_better) {
  std::vector<double> trials;
  std::vector<double> bests;
  double best = std::nan("");
  for (std::size_t trial = 0; trial < errors.size(); ++trial) {
    const bool improves = is_better(errors[trial], best, higher_is_better);
    if (improves) best = errors[trial];
    if (!improves && trial + 1 < errors.size()) continue;
    trials.push_back(static_cast<double>(trial + 1));
    bests.push_back(best);
  }
  return {trials, bests};
}

}  // namespace foldwise
