// Conformal intervals and sets. Each of n held-out rows gets a nonconformity score, which is higher the worse it was
// predicted. At the level c, a new row's interval or set holds every target whose score would be at most the ceil(c (n
// + 1))-th smallest of those.
//
// For regression the score is the absolute residual, divided by the mean absolute residual of similar predictions. For
// a class it is minus the predicted probability.
#pragma once

#include <foldwise/predictions.hpp>

#include "saved/training_record.hpp"

namespace foldwise {

/// Scores the predictions for rows that the model was not trained on. A row that was tested several times, as in
/// repeated cross-validation, divides its weight among those predictions. `floor` is as in Calibration.
Calibration calibrate(const Rows& held_out, const Predictions& predictions, double floor = -infinity);

/// The highest score that an interval or a set at that level admits. Throws InvalidInput if too few rows were held out.
double score_limit(const Calibration& calibration, double level);

/// `limit` comes from score_limit.
Interval conformal_interval(const Calibration& calibration, double limit, double prediction);

/// Appends a flag for each class, which is 1 if it is in the set. A set that would be empty gets the predicted class.
void append_conformal_set(double limit, const Prediction& prediction, Index class_count,
                          std::vector<std::uint8_t>& in_set);

}  // namespace foldwise
