// Learns what the host itself prepares for a model or a step: fills for gaps, columns for levels, and scales.
#pragma once

#include <foldwise/host/options.hpp>

#include "pipeline/frame.hpp"
#include "pipeline/intake.hpp"
#include "pipeline/state.hpp"

namespace foldwise {

/// Counts a category's cells in the frame by slot_of: first the missing ones, and then those of each level.
Indices slot_counts(const Frame& frame, Index feature);

/// The one-hot encoding of a category, from its slot_counts. Beyond `most_levels`, the rarest share one column.
Preprocessing::OneHot learn_levels(const Indices& counts);

/// Medians are computed only for features with gaps, unless `for_new_rows` (see PipelineOptions). With an unscaled
/// `intake` the numbers are not read, so they add nothing to `summed_variance`.
Preprocessing learn_preprocessing(const Frame& training, Scale scale, bool for_new_rows = false, Intake intake = {});

}  // namespace foldwise
