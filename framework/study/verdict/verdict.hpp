// From each model's predictions on the splits to the table of `compare` and `assess`.
#pragma once

#include "study/verdict/metrics.hpp"

namespace foldwise {

/// Each list has one entry for each of the resampling's splits, or none.
struct HeldOutPredictions {
  std::vector<std::vector<Predictions>> of_models{};  ///< A model that failed has none.
  std::vector<Predictions> of_choosing{};             ///< Those of the model that each split's training rows chose.
};

/// `result.models` must have their names, and their failures if any. Fills in their errors and metrics, the
/// comparisons, the chosen model and the best set. Warns of outlying rows and of errors that rise over time.
void reach_verdict(const Study& study, const Resampling& resampling, std::span<const Metric> metrics,
                   const HeldOutPredictions& predictions, CompareResult& result);

}  // namespace foldwise
