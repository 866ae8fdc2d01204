// The `folds` shortcut, in which one matrix serves many splits. No step may come before it, since it would leak.
#pragma once

#include "data/data.hpp"
#include "pipeline/pipeline_options.hpp"
#include "registry/model_handle.hpp"

namespace foldwise {

/// Whether the pipelines of the data's splits can differ by their scaling alone, as the `folds` shortcut needs. With
/// gaps among numbers they cannot, since each has its own medians. The shortcut's matrix is always dense and fully
/// prepared, so it serves no model that takes anything as it is.
bool may_share_folds(const Data& data, Intake intake);

/// Gives `cells` the test predictions of any of those settings on any of those splits of `rows`.
void fit_folds(const Data& data, std::span<const Index> rows, std::span<const Split* const> splits,
               const PipelineOptions& options, std::span<const ModelHandle> models, Outputs outputs,
               const CellSink& cells, const Context& context);

/// What keeps the `folds` shortcut from serving this data, as a clause; or nothing.
std::string obstacle_to_folds(const Data& data);

}  // namespace foldwise
