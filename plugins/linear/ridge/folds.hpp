// Ridge regression on every split from the Gram matrix of all the rows, less that of the split's test rows.
#pragma once

#include "../core/design.hpp"
#include "../core/penalties.hpp"

namespace foldwise::linear {

/// Predicts every split for every penalty. A cell whose normal equations cannot be trusted is left to a plain fit.
///
/// Each split scales the columns in its own way, but the Gram matrices hold them unscaled. That is no obstacle: a
/// penalty lambda on the slope of a scaled column is the penalty lambda * scale^2 on the slope of the unscaled one. The
/// offsets do not matter, since the intercept is free.
void put_ridge_folds(const Design& design, const Penalties& penalties, const Folds& folds, const CellSink& cells,
                     const Context& context);

}  // namespace foldwise::linear
