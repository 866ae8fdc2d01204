#pragma once

#include "statistics/quantity.hpp"

namespace foldwise::estimators {

/// Scores the predictions of all splits as one set, for a per-set score that is undefined on some splits. That happens
/// when a class is so rare that some test sets lack it. The size of that class then decides the interval's width.
Estimate pooled_estimate(const statistics::Quantity& error, const Context& context);

}  // namespace foldwise::estimators
