// Conformal intervals and sets. Each held-out row gets a score that says how badly it was predicted. At the level c,
// a new row's answer holds every target whose score would be at most the ceil(c (n + 1))-th smallest of the n.
//
// A number's score is its absolute residual, over the usual one for a prediction of that size. A class's score is minus
// its probability.
#pragma once

#include <foldwise/predictions.hpp>

#include "saved/training_record.hpp"

namespace foldwise {

/// From predictions for rows that the model had not seen. A row that occurs several times, with the same id, shares
/// its weight among them. `floor` is as in Calibration.
Calibration calibrate(const Rows& held_out, const Predictions& predictions, double floor = -infinity);

/// The highest score that an answer at that level admits. Throws InvalidInput if too few rows were held out.
double score_limit(const Calibration& calibration, double level);

Interval conformal_interval(const Calibration& calibration, double limit, double prediction);

/// Appends a flag for each class. A set that would be empty gets the predicted class.
void append_conformal_set(double limit, const Prediction& prediction, Index class_count,
                          std::vector<std::uint8_t>& in_set);

}  // namespace foldwise
