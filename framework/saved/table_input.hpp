// The rows of a table, for a saved model to predict.
#pragma once

#include <foldwise/host/options.hpp>

#include "saved/answers.hpp"

namespace foldwise {

/// Reads a source piece by piece, and gives `write` a line of CSV for each of its rows. Returns the warnings.
std::vector<std::string> predict_csv(const Predictor& predictor, TableSource& source, const PredictOptions& options,
                                     const std::function<void(std::string_view)>& write);

/// The same, but it keeps the predictions.
PredictResult predict_table(const Predictor& predictor, TableSource& source, const PredictOptions& options);

}  // namespace foldwise
