// Spreads that come from the errors of J different splits, on J - 1 degrees of freedom. A single split gets the spread
// of a test set instead.
#pragma once

#include "spread.hpp"

namespace foldwise::statistics {

/// The quantity on each split. If the splits weigh differently, the values are stretched about their weighted mean, so
/// that their plain mean and variance are the weighted ones.
std::vector<double> weighed_split_values(const Quantity& quantity);

/// var / J, as if the splits were independent.
Spread naive_spread(const Quantity& quantity, const Context& context);

/// Nadeau and Bengio (2003): (1 / J + n_test / n_train) var, since training sets overlap. Stratified splits hide the
/// chance in the class shares, so its variance is added.
Spread corrected_spread(const Quantity& quantity, const Context& context);

/// The least standard error that a per-set score of two classes can have: 1 / P - 1 / 30, if the rarer class has P < 30
/// rows or groups. One more hit among those moves the score by about 1 / P, yet a model without any hit scores almost
/// the same on every split, which looks like certainty. It is 0 for other losses.
double rare_class_floor(const Quantity& quantity);

}  // namespace foldwise::statistics
