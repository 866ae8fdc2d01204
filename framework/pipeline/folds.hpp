// The `folds` shortcut, in which one matrix serves many splits. No step may come before it, since it would leak.
#pragma once

#include "data/data.hpp"
#include "pipeline/pipeline_options.hpp"
#include "registry/model_handle.hpp"

namespace foldwise {

/// Whether the shortcut is worth trying for a model that offers it. Its matrix is always dense and fully prepared, so
/// it serves no model that takes anything as it is.
///
/// With gaps among numbers, each split has its own medians. A model that merges columns allows for that. For another,
/// only splits with equal medians share a matrix, and only leave-one-out is sure to have many such.
bool may_share_folds(const Data& data, const Component& model, std::span<const Split* const> splits);

/// Gives `cells` the test predictions of any of those settings on any of those splits of `rows`.
void fit_folds(const Data& data, std::span<const Index> rows, std::span<const Split* const> splits,
               const PipelineOptions& options, std::span<const ModelHandle> models, Outputs outputs,
               const CellSink& cells, const Context& context);

/// What keeps the `folds` shortcut of a model that does not merge columns from serving every split at once, as a
/// clause; or nothing.
std::string obstacle_to_folds(const Data& data);

}  // namespace foldwise
