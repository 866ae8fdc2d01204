// The `folds` shortcut, in which a model is given one matrix for many splits. It cannot follow a step, because the step
// would have to be fitted to test rows.
#pragma once

#include "data/data.hpp"
#include "pipeline/pipeline_options.hpp"
#include "registry/model_handle.hpp"

namespace foldwise {

/// Whether the shortcut is worth trying for a model that offers it. The shared matrix is dense, filled, one-hot encoded
/// and scaled, so it does not suit a model with any Intake.
///
/// If a numeric feature has gaps, each split has its own median. A model that merges columns (see SharedColumns) can
/// handle that. For any other model, only splits with equal medians can share a matrix, and only leave-one-out is sure
/// to have many of those.
bool may_share_folds(const Data& data, const Component& model, std::span<const Split* const> splits);

/// Gives `cells` the test predictions of those settings on those splits of `rows`. It may leave out any cell, which the
/// caller must then fit in the ordinary way.
void fit_folds(const Data& data, std::span<const Index> rows, std::span<const Split* const> splits,
               const PipelineOptions& options, std::span<const ModelHandle> models, Outputs outputs,
               const CellSink& cells, const Context& context);

/// Why the splits cannot all share one matrix unless the model merges columns, as a clause for a message. Empty if they
/// can.
std::string obstacle_to_folds(const Data& data);

}  // namespace foldwise
