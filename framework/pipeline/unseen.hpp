#pragma once

#include "data/data.hpp"
#include "pipeline/state.hpp"

namespace foldwise {

/// Removes the levels and the gaps that occur in no `training` row, such as those of a test file, from `schema` and
/// `learned`. Predictions do not change. The saved model then contains no words from the test file, and warns of those
/// levels and gaps as new.
void forget_unseen(const Data& data, std::span<const Index> training, Schema& schema, PipelineState& learned);

}  // namespace foldwise
