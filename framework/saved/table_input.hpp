// Predicts the rows of a table with a saved model.
#pragma once

#include <foldwise/host/options.hpp>

#include "saved/answers.hpp"

namespace foldwise {

/// Reads a source piece by piece, and gives `write` a line of CSV for each of its rows. Returns the warnings.
std::vector<std::string> predict_csv(const Predictor& predictor, TableSource& source, const PredictOptions& options,
                                     const std::function<void(std::string_view)>& write);

/// Reads a source in the same way, but returns the predictions.
PredictResult predict_table(const Predictor& predictor, TableSource& source, const PredictOptions& options);

}  // namespace foldwise
