// Patterns in the chosen model's errors that their mean hides.
#pragma once

#include "study/verdict/resampling.hpp"

namespace foldwise {

/// Warns of a few rows that make much of the error, and of errors that rise over time. `predictions` are those of the
/// `model` on the estimator's splits.
void warn_of_symptoms(const Study& study, const Resampling& resampling, std::span<const Predictions> predictions,
                      const ModelResult& model);

}  // namespace foldwise
