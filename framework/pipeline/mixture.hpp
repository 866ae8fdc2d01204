#pragma once

#include <foldwise/predictions.hpp>

namespace foldwise {

/// Some models' predictions for the same rows, each with its weight.
using WeightedPredictions = std::vector<std::pair<Predictions, double>>;

/// The weighted mean of their numbers. For classes it is that of their probabilities, with the likeliest class as the
/// label, and no scores. The weights sum to 1.
PredictionStore mixture_of(const WeightedPredictions& parts);

}  // namespace foldwise
