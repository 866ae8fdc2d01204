#pragma once

#include "data/data.hpp"
#include "pipeline/state.hpp"

namespace foldwise {

/// Takes the levels and the gaps that no `training` row has out of the data's schema, and out of what was learned from
/// those rows. Predictions stay the same, but a saved model then neither holds a test file's words nor fails to warn of
/// them.
void forget_unseen(const Data& data, std::span<const Index> training, Schema& schema, PipelineState& learned);

}  // namespace foldwise
