#pragma once

#include <foldwise/host/saved_model.hpp>

#include "study/tuning/tuner.hpp"

namespace foldwise {

/// Fits a choice on all the study's own rows. With `facts`, the cell also has those and the training error.
FitCell fit_on_all_rows(const Study& study, Engine& engine, const Procedure& procedure, const Choice& choice,
                        bool facts);

/// Puts the state in such a cell together with the schema and the way that labels are decided.
SavedModel saved_model(const Problem& problem, const Procedure& procedure, const Choice& choice, const FitCell& cell);

}  // namespace foldwise
