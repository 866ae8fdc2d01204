// What a saved model keeps of a study's held-out predictions.
#pragma once

#include "saved/training_record.hpp"
#include "study/problem/scoring.hpp"

namespace foldwise {

/// The error estimate and the conformal calibration. `predictions` are one model's, with an entry for each split of
/// `tests`. `error` is the estimate to record, and `split` names the splits that gave it.
TrainingRecord held_out_record(const Problem& problem, const TestSets& tests, std::span<const Predictions> predictions,
                               const Measure& error, const std::string& split);

}  // namespace foldwise
