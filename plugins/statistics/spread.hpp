// From a value and its standard error to an interval or a test.
#pragma once

#include "quantity.hpp"

namespace foldwise::statistics {

struct Spread {
  double value = undefined;
  double standard_error = undefined;
  double degrees = infinity;
  /// If defined, the value is treated as a proportion of this many trials, and gets Wilson's interval.
  double trials = undefined;
};

/// Whether the model predicts the same for all rows of each test set, under a per-set score of classes. Its AUC or
/// recall is then a known constant, such as 0.5, and the lack of an interval deserves no warning.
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
