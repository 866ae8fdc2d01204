#pragma once

#include <algorithm>
#include <cmath>

namespace foldwise {

/// Whether `a` is better than `b` by more than rounding. A number is better than NaN.
inline bool is_better(double a, double b, bool higher_is_better) {
  if (std::isnan(a) || std::isnan(b)) return !std::isnan(a);
  const double margin = std::isfinite(a) && std::isfinite(b) ? 1e-12 * std::max(std::abs(a), std::abs(b)) : 0;
  return higher_is_better ? a > b + margin : a < b - margin;
}

}  // namespace foldwise
