#include "level_means.hpp"

namespace foldwise::steps {
namespace {

struct LevelTotal {
  double weight = 0;
  double deviation = 0;  ///< The weighted sum.
};

std::vector<LevelTotal> level_totals(const Category& category, const Response& response,
                                     std::span<const Index> chosen) {
  std::vector<LevelTotal> totals(category.level_count);
  for (const Index row : chosen) {
    LevelTotal& total = totals[category.levels[row]];
    total.weight += response.weights[row];
    total.deviation += response.weights[row] * response.deviations[row];
  }
  return totals;
}

}  // namespace

std::vector<double> smoothed_means(const Category& category, const Response& response, std::span<const Index> chosen,
                                   double smoothing) {
  std::vector<double> means;
  means.reserve(category.level_count);
  for (const LevelTotal& total : level_totals(category, response, chosen))
    means.push_back(response.prior + (total.weight > 0 ? total.deviation / (total.weight + smoothing) : 0));
  return means;
}

double estimated_smoothing(const Category& category, const Response& response) {
  const Index row_count = std::ssize(category.levels);
  const std::vector<LevelTotal> totals = level_totals(category, response, first_indices(row_count));

  Index levels = 0;
  double squares_between = 0;
  double squared_weights = 0;
  for (const LevelTotal& total : totals) {
    if (total.weight == 0) continue;
    ++levels;
    squares_between += total.deviation * total.deviation / total.weight;
    squared_weights += total.weight * total.weight;
  }
  if (levels == 1 || levels == row_count) return infinity;

  double squares_within = 0;
  for (Index row = 0; row < row_count; ++row) {
    const LevelTotal& total = totals[category.levels[row]];
    const double residual = response.deviations[row] - total.deviation / total.weight;
    squares_within += response.weights[row] * residual * residual;
  }
  const double within = squares_within / (row_count - levels);
  const double between = (squares_between - (levels - 1) * within) / (row_count - squared_weights / row_count);
  return between > 0 ? within / between : infinity;
}

}  // namespace foldwise::steps
