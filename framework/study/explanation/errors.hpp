// Where a model goes wrong. It needs only the predictions that the study has made already.
#pragma once

#include "study/explanation/held_out.hpp"

namespace foldwise {

/// Adds the calibration, the slices, the periods and the worst rows. `of_model` has one prediction for each tested row.
/// So has `of_baseline`, unless it is empty.
void explain_errors(const TestedRows& tested, const Predictions& of_model, const Predictions& of_baseline,
                    CompareResult::Explanation& explanation);

}  // namespace foldwise
