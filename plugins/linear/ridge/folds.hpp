// Ridge regression on every split from the Gram matrix of all the rows, less that of the split's test rows.
#pragma once

#include "../core/design.hpp"
#include "../core/penalties.hpp"

namespace foldwise::linear {

/// Predicts every split for every penalty. A cell whose normal equations cannot be trusted is left to a plain fit.
///
/// The Gram matrices hold the shared columns Z. The columns of a split are Z A, for a matrix A that scales them, fills
/// their gaps and pools their levels, and so their Gram matrix is A' Z'Z A. The offsets do not matter, since the
/// intercept is free.
void put_ridge_folds(const Design& design, const Penalties& penalties, const Folds& folds, const CellSink& cells,
                     const Context& context);

}  // namespace foldwise::linear
