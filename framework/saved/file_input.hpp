#pragma once

#include <foldwise/host/options.hpp>

#include "saved/predictor.hpp"

namespace foldwise {

/// Reads a file piece by piece, and gives `write` a line of CSV for each of its rows. Returns the warnings.
std::vector<std::string> predict_file(const Predictor& predictor, const std::filesystem::path& file,
                                      const PredictOptions& options,
                                      const std::function<void(std::string_view)>& write);

}  // namespace foldwise
