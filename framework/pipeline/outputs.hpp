// From what a model gives to what a study was promised.
#pragma once

#include <foldwise/loss.hpp>
#include <foldwise/predictions.hpp>

#include "registry/component.hpp"

namespace foldwise {

/// What to ask of `model` so as to have `wanted`. Scores can be had from probabilities, but never the other way.
Outputs outputs_to_ask(const Component& model, Outputs wanted);

/// Full of NaN, so that a model which leaves something out fails, and is not taken to have said 0.
PredictionStore unfilled_predictions(Index rows, Index class_count, Outputs asked);

/// Throws Failure unless there are `rows` of each asked output, with finite numbers, real classes, and probabilities
/// that sum to one.
void require_valid(const Predictions& predictions, Index rows, Index class_count, Outputs asked);

/// Log-odds for two classes, else log-probabilities.
void add_scores(PredictionStore& predictions);

/// Replaces the labels by the loss's decisions.
void apply_rule(const LossHandle& loss, const Classes& classes, PredictionStore& predictions, const Context& context);

/// Replaces two-class labels by whether the score is above `threshold`.
void apply_threshold(double threshold, PredictionStore& predictions);

}  // namespace foldwise
