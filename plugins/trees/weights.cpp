#include "weights.hpp"

#include <algorithm>
#include <numeric>

namespace foldwise::trees {

std::vector<float> relative_weights(const Rows& rows) {
  std::vector<float> relative(rows.count(), 1);
  if (rows.weights.empty()) return relative;
  const auto counted =
      std::count_if(rows.weights.begin(), rows.weights.end(), [](double weight) { return weight > 0; });
  if (counted == 0) throw Failure("every training row has the weight 0");
  const double mean = std::accumulate(rows.weights.begin(), rows.weights.end(), 0.0) / static_cast<double>(counted);
  for (Index row = 0; row < rows.count(); ++row) relative[row] = static_cast<float>(rows.weights[row] / mean);
  return relative;
}

std::vector<Row> rows_with_weight(std::span<const float> weights) {
  std::vector<Row> rows(weights.size());
  std::size_t count = 0;
  for (Row row = 0; row < weights.size(); ++row) {
    rows[count] = row;
    count += static_cast<std::size_t>(weights[row] > 0);
  }
  rows.resize(count);
  return rows;
}

}  // namespace foldwise::trees
