// Learns what the host itself prepares for a model or a step: fills for gaps, columns for levels, and scales.
#pragma once

#include <foldwise/host/options.hpp>

#include "pipeline/frame.hpp"
#include "pipeline/intake.hpp"
#include "pipeline/state.hpp"

namespace foldwise {

/// How many of the frame's rows lack a category, and then how many have each of its levels.
Indices slot_counts(const Frame& frame, Index feature);

/// The columns of a category, from its slot_counts.
Preprocessing::OneHot learn_levels(const Indices& counts);

/// Medians are found only for features with gaps, unless the result is `for_any_rows` and not only those of the data.
/// Unscaled numbers need no pass over the rows, so with that `intake` they add nothing to `summed_variance`.
Preprocessing learn_preprocessing(const Frame& training, Scale scale, bool for_any_rows = false, Intake intake = {});

}  // namespace foldwise
