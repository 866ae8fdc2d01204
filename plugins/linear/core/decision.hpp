// From a model's scores to its labels and probabilities.
#pragma once

#include <foldwise/predictions.hpp>

namespace foldwise::linear {

/// How far in log-odds a class with no training row lies below the others: a probability of 4e-18.
inline constexpr double absent_class_gap = 40;

/// The class with the highest score. Scores that differ only by rounding are made equal, and the first class wins a
/// tie, so that a shortcut and a plain fit give the same label.
Index choose_class(std::span<double> scores, Index class_count);

/// Fills `predictions` from a model's outputs: those of output k start at `outputs + k * stride`.
void publish(const double* outputs, Index stride, const PredictionBuffers& predictions);

}  // namespace foldwise::linear
