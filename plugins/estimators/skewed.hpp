#pragma once

#include "statistics/quantity.hpp"

namespace foldwise::estimators {

/// The risk, from one split or several whose losses may be skewed, weighted or grouped.
///
/// A sample that happens to lack the rare large losses has both a low mean and a low variance, so a symmetric interval
/// is too low just when it is too narrow. This one reaches further on the side of the large losses.
Estimate skewed_estimate(const statistics::Quantity& error, const Context& context);

}  // namespace foldwise::estimators
