// Spreads that come from the errors of J splits, on J - 1 degrees of freedom. A single split, which is also how
// pooled predictions arrive, gets the spread of a test set instead.
#pragma once

#include "spread.hpp"

namespace foldwise::statistics {

/// var / J, as if the splits were independent.
Spread naive_spread(const Quantity& quantity, const Context& context);

/// Nadeau and Bengio (2003): (1 / J + n_test / n_train) var, since training sets overlap. Stratified splits hide the
/// chance in the class shares, so its variance is added.
Spread corrected_spread(const Quantity& quantity, const Context& context);

}  // namespace foldwise::statistics
