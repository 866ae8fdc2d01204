#pragma once

#include "solution.hpp"

namespace foldwise::linear {

/// Every split's predictions from the one fit to all the rows. Let Z hold the test rows' values of functions that are
/// orthonormal on all the rows, W their weights and e their residuals. Leaving those rows out moves the fit by
/// -(I - Z'WZ)^-1 Z'We in these functions. Scaling a column changes neither their span nor the predictions.
///
/// I - Z'WZ is singular when the training rows lose rank, and a split that comes near that is left to the plain fit.
/// A split that tests one row uses the special case e / (1 - h), for the row's leverage h (Allen 1974).
void put_least_squares_folds(const LeastSquaresSolution& whole, Index setting, const Folds& folds,
                             const CellSink& cells, const Context& context);

}  // namespace foldwise::linear
