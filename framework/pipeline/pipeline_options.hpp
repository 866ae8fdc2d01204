#pragma once

#include <foldwise/host/options.hpp>
#include <foldwise/loss.hpp>
#include <optional>

#include "pipeline/intake.hpp"

namespace foldwise {

/// What decides a pipeline, besides its steps and its model.
struct PipelineOptions {
  Scale scale = Scale::standard;
  /// It will meet rows that are not in the data, so it needs a fill even for a feature that has no gap here.
  bool for_new_rows = false;
  std::optional<LossHandle> loss{};  ///< For the steps and the model to see.
  Intake intake{};                   ///< Of the model.
  bool takes_sparse = false;         ///< Every setting of the model that will be fitted does.
};

}  // namespace foldwise
