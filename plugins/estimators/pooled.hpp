#pragma once

#include "statistics/quantity.hpp"

namespace foldwise::estimators {

/// A per-set score that some splits do not define, from the predictions of all of them together. That happens when a
/// class is very rare, and the few rows of that class then decide how uncertain the score is.
Estimate pooled_estimate(const statistics::Quantity& error, const Context& context);

}  // namespace foldwise::estimators
