#pragma once

#include <foldwise/host/options.hpp>

#include "data/data.hpp"

namespace foldwise {

/// New rows from memory, laid out like the Data::values of the training rows. Throws InvalidInput.
std::vector<double> match_matrix(std::vector<Feature> features, const Matrix& matrix, const MatrixOptions& options,
                                 Remarks& remarks);

}  // namespace foldwise
