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

/// The minimizer of the weighted pinball loss: the lowest value at which the weight so far reaches `level` of the
/// whole. If it reaches that exactly, every number up to the next value is a minimizer, and this gives their middle, as
/// the usual median does. It takes linear time, and reorders `items`, of which there is at least one.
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
