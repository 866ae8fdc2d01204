#pragma once

#include "statistics/quantity.hpp"

namespace foldwise::estimators {

/// The risk in the period after the last, from J splits that go forward in time.
///
/// Under drift, each period has a risk of its own, and more rows do not make the next one more certain. So
/// this is a prediction interval for one more split: mean +- t(J - 1) sd sqrt(1 + 1 / J), on a scale on which errors
/// vary symmetrically.
Estimate next_period_estimate(const statistics::Quantity& error, const Context& context);

}  // namespace foldwise::estimators
