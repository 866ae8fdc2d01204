// From a value and its standard error to an interval or a test.
#pragma once

#include "quantity.hpp"

namespace foldwise::statistics {

struct Spread {
  double value = undefined;
  double standard_error = undefined;
  double degrees = infinity;
  /// If defined, the value is like a proportion of so many trials, and its interval is Wilson's.
  double trials = undefined;
};

/// A model that tells no two rows of a test set apart has an AUC, or a recall, that no data could change.
bool is_fixed_by_construction(const Quantity& quantity);

/// Whether the standard error is missing or zero. That shows a lack of evidence, not certainty.
bool is_degenerate(const Spread& spread, const Quantity& quantity);

/// The interval lies within the loss's range. A degenerate spread brings a warning, and Wilson's interval for a 0/1
/// loss or else none.
Estimate to_estimate(const Spread& spread, const Quantity& quantity, Estimand estimand, const Context& context);

/// Student's test. A degenerate spread brings a warning and no interval; p is then 1 if the difference is 0, and
/// otherwise that of a sign test in which every independent test set agrees.
Difference to_difference(const Spread& spread, const Quantity& quantity, const Context& context);

}  // namespace foldwise::statistics
