#pragma once

#include <foldwise/host/saved_model.hpp>

#include "saved/training_record.hpp"
#include "study/tuning/tuner.hpp"

namespace foldwise {

struct FinalFit {
  FitCell cell;
  std::optional<SavedModel> model{};  ///< Empty if the fit failed.
};

/// Fits a choice to all the training rows, and builds the saved model from the fitted state, the schema and the rule
/// for labels. With `facts`, the cell also has the model's facts and its training error. `record` holds the held-out
/// error and the calibration, if there are any. The cell fails if a plugin cannot save.
FinalFit fit_on_all_rows(const Study& study, Engine& engine, const Procedure& procedure, const Choice& choice,
                         bool facts, TrainingRecord record = {});

}  // namespace foldwise
