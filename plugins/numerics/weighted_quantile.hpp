#pragma once

#include <algorithm>
#include <numeric>
#include <span>

namespace foldwise::numerics {

template <class Real>
struct Weighted {
  Real value = 0;
  Real weight = 0;
};

/// The minimizer of the weighted pinball loss: the lowest value at which the cumulative weight reaches the share
/// `level` of the total. If it reaches that share exactly, the result is midway to the next value, as for the median of
/// an even number of values. It takes linear time and reorders `items`, which must not be empty.
template <class Real>
double weighted_quantile(std::span<Weighted<Real>> items, double level) {
  const auto by_value = [](const Weighted<Real>& a, const Weighted<Real>& b) { return a.value < b.value; };
  const auto weight_of = [](auto first, auto last) {
    return std::accumulate(first, last, 0.0, [](double sum, const Weighted<Real>& item) { return sum + item.weight; });
  };
  auto first = items.begin();
  auto last = items.end();
  const double total = weight_of(first, last);
  const double rounding = 1e-9 * total;
  double wanted = level * total;
  while (last - first > 1) {
    const auto middle = first + (last - first) / 2;
    std::nth_element(first, middle, last, by_value);
    const double lower = weight_of(first, middle);
    if (lower >= wanted - rounding) {
      last = middle;
    } else {
      first = middle;
      wanted -= lower;
    }
  }
  if (last == items.end() || first->weight > wanted + rounding) return first->value;
  return std::midpoint<double>(first->value, std::min_element(last, items.end(), by_value)->value);
}

}  // namespace foldwise::numerics
