// Which features a step is given.
#pragma once

#include "pipeline/frame.hpp"
#include "pipeline/step_use.hpp"

namespace foldwise {

/// Whether the step can work on such a feature.
bool works_on(const Component& step, const Feature& feature);

/// The indices of the features that the step works on. If it has an `on`, only those count whose name or source column
/// is listed. Without an `on`, a step that needs dense rows skips the sparse columns that an earlier step made, so that
/// `robust` leaves the word counts of `text` alone.
Indices given_features(const StepUse& step, bool takes_sparse, const std::vector<Feature>& features);

/// Throws InvalidInput, with a remedy, if `given` is empty, or if the step's `on` names a column that is absent or of
/// the wrong type. `features` are those that the earlier steps left.
void require_features(const StepUse& step, const Data& data, const std::vector<Feature>& features,
                      std::span<const Index> given);

}  // namespace foldwise
