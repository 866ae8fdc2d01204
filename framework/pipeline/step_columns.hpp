// Which features a step is given.
#pragma once

#include "pipeline/frame.hpp"
#include "pipeline/step_use.hpp"

namespace foldwise {

/// Whether the step can work on such a feature.
bool works_on(const Component& step, const Feature& feature);

/// Those of `features` that the step suits and, if it has an `on`, that it names by their own or their source's name.
/// Without an `on`, a step that takes only dense rows passes over the sparse columns of an earlier step, so that
/// `robust` leaves the words of `text` alone.
Indices given_features(const StepUse& step, bool takes_sparse, const std::vector<Feature>& features);

/// Throws InvalidInput, with the remedy, if the step's `on` names a column that is absent or that it does not suit, or
/// if it is `given` nothing. `features` are what the earlier steps have left of those of `data`.
void require_features(const StepUse& step, const Data& data, const std::vector<Feature>& features,
                      std::span<const Index> given);

}  // namespace foldwise
