// How much each split counts when their errors are averaged. The host and the bundled estimators follow this rule.
#pragma once

#include <algorithm>
#include <foldwise/split.hpp>
#include <tuple>

namespace foldwise {

/// For each split that is not auxiliary, the summed weight of its test rows. The result is empty if the splits count
/// equally, which they do if all rows weigh the same and the test sets differ in size by one row at most.
inline std::vector<double> split_weights(const Rows& rows, std::span<const Split> splits) {
  std::vector<double> weights;
  Index smallest = rows.count();
  Index largest = 0;
  bool rows_differ = false;
  for (const Split& split : splits) {
    if (split.auxiliary) continue;
    double& total = weights.emplace_back(0);
    for (const Index row : split.test) {
      total += rows.weight(row);
      rows_differ |= rows.weight(row) != rows.weight(0);
    }
    smallest = std::min<Index>(smallest, std::ssize(split.test));
    largest = std::max<Index>(largest, std::ssize(split.test));
  }
  if (weights.size() == 1 || (!rows_differ && largest - smallest <= 1)) weights.clear();
  return weights;
}

/// How many different splits there are among those that are not auxiliary. A split that comes again, as it does when
/// five groups are dealt into five folds twice, is no further evidence.
inline Index distinct_split_count(std::span<const Split> splits) {
  std::vector<const Split*> order;
  for (const Split& split : splits) {
    if (!split.auxiliary) order.push_back(&split);
  }
  const auto precedes = [](const Split* a, const Split* b) {
    return std::tie(a->test, a->training) < std::tie(b->test, b->training);
  };
  std::sort(order.begin(), order.end(), precedes);
  return std::unique(order.begin(), order.end(), [&](const Split* a, const Split* b) { return !precedes(a, b); }) -
         order.begin();
}

}  // namespace foldwise
