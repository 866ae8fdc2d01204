#pragma once

#include <foldwise/host/options.hpp>
#include <foldwise/loss.hpp>
#include <optional>

#include "pipeline/intake.hpp"

namespace foldwise {

/// What decides a pipeline, besides its steps and its model.
struct PipelineOptions {
  Scale scale = Scale::standard;
  /// The pipeline will predict rows that are not in the data, so every numeric feature needs a median, even one that
  /// has no gap in the data.
  bool for_new_rows = false;
  std::optional<LossHandle> loss{};  ///< Passed on to the steps and the model.
  Intake intake{};                   ///< What the model takes without preprocessing.
  bool takes_sparse = false;         ///< Every setting that will be fitted takes sparse rows.
};

}  // namespace foldwise
