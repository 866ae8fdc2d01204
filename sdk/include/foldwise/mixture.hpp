#pragma once

#include <algorithm>
#include <foldwise/predictions.hpp>

namespace foldwise {

/// Some models' predictions for the same rows, each with its weight.
using WeightedPredictions = std::vector<std::pair<Predictions, double>>;

/// The weighted mean of the predictions, whose weights must sum to 1. In classification it averages the probabilities,
/// takes the likeliest class as the label, and gives no scores.
inline PredictionStore mixture_of(const WeightedPredictions& parts) {
  const Index rows = parts.front().first.count();
  const Index classes = parts.front().first.class_count;
  PredictionStore mixture = PredictionStore::with_room(rows, classes, {.probabilities = true});
  std::vector<double>& means = classes > 0 ? mixture.probabilities : mixture.values;
  for (const auto& [part, weight] : parts) {
    const std::span<const double> numbers = classes > 0 ? part.probabilities : part.values;
    for (std::size_t at = 0; at < means.size(); ++at) means[at] += weight * numbers[at];
  }
  if (classes == 0) return mixture;

  // Weights whose sum is rounded up must not lift a certainty above 1.
  for (double& probability : means) probability = std::min(probability, 1.0);
  for (Index row = 0; row < rows; ++row) {
    const std::span<const double> shares = std::span(means).subspan(row * classes, classes);
    mixture.values[row] = static_cast<double>(std::max_element(shares.begin(), shares.end()) - shares.begin());
  }
  return mixture;
}

}  // namespace foldwise
