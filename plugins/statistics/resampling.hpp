// Spreads that come from the errors of J different splits, on J - 1 degrees of freedom. A single split gets the spread
// of a test set instead.
#pragma once

#include "spread.hpp"

namespace foldwise::statistics {

/// The quantity on each split. If the splits have unequal weights, each value's distance from the weighted mean is
/// scaled by its relative weight, so that the plain mean and its standard error equal the weighted ones.
std::vector<double> weighed_split_values(const Quantity& quantity);

/// var / J, as if the splits were independent.
Spread naive_spread(const Quantity& quantity, const Context& context);

/// Nadeau and Bengio (2003): (1 / J + n_test / n_train) var, since training sets overlap. Stratified splits all have
/// the same class shares, which hides the sampling variance of those shares, so that variance is added.
Spread corrected_spread(const Quantity& quantity, const Context& context);

/// A lower limit on the standard error of a per-set score of two classes: 1 / P - 1 / 30, if the rarer class has P < 30
/// rows or groups. Getting one more of them right moves the score by about 1 / P. But a model that gets none right has
/// almost the same score on every split, which would pass for certainty. For other losses the limit is 0.
double rare_class_floor(const Quantity& quantity);

}  // namespace foldwise::statistics
