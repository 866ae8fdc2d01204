#pragma once

#include <foldwise/host/saved_model.hpp>

#include "saved/training_record.hpp"
#include "study/tuning/tuner.hpp"

namespace foldwise {

struct FinalFit {
  FitCell cell;
  std::optional<SavedModel> model{};  ///< Unless the cell has failed.
};

/// Fits a choice on all the study's own rows, and puts its state together with the schema and the way that labels are
/// decided. With `facts`, the cell also has those and the training error. It fails if a plugin cannot save. `record`
/// has what held-out rows have told, if anything.
FinalFit fit_on_all_rows(const Study& study, Engine& engine, const Procedure& procedure, const Choice& choice,
                         bool facts, TrainingRecord record = {});

}  // namespace foldwise
