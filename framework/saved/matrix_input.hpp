#pragma once

#include <foldwise/host/options.hpp>

#include "data/data.hpp"

namespace foldwise {

/// New rows from memory, with the features and levels of the training rows. Throws InvalidInput.
FeatureStore match_matrix(std::vector<Feature> features, const Matrix& matrix, const MatrixOptions& options,
                          Remarks& remarks);

}  // namespace foldwise
