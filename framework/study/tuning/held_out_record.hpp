// What a saved model keeps of a study's held-out predictions.
#pragma once

#include "saved/training_record.hpp"
#include "study/problem/scoring.hpp"

namespace foldwise {

/// The estimate and the calibration. `predictions` are one model's, one for each split of `tests`, and `error` is what
/// the splits of that name gave for it.
TrainingRecord held_out_record(const Problem& problem, const TestSets& tests, std::span<const Predictions> predictions,
                               const Measure& error, const std::string& split);

}  // namespace foldwise
