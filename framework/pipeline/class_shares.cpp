#include "pipeline/class_shares.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace foldwise {

std::vector<double> ClassShares::weights_of(std::span<const Index> rows) const {
  std::vector<double> weights(all_.class_count());
  for (const Index row : rows) weights[all_.label(row)] += all_.weight(row);
  return weights;
}

std::vector<double> ClassShares::in_training(const Split& split) const {
  std::vector<double> shares = weights_of(gather<Index>(rows_, split.training ? *split.training : split.test));
  // Subtracting the test rows from the totals keeps leave-one-out linear in the number of rows.
  if (!split.training) std::transform(weights_.begin(), weights_.end(), shares.begin(), shares.begin(), std::minus<>());
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share = std::max(0.0, share / total);
  return shares;
}

}  // namespace foldwise
