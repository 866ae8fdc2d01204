// Validates a model's predictions, and derives from them the scores and the labels that a study asked for.
#pragma once

#include <foldwise/loss.hpp>
#include <foldwise/predictions.hpp>

#include "registry/component.hpp"

namespace foldwise {

/// The outputs to ask of `model` in order to get `wanted`. A model without scores is asked for probabilities, from
/// which add_scores derives them.
Outputs outputs_to_ask(const Component& model, Outputs wanted);

/// Buffers full of NaN, so that a value which the model does not write fails require_valid and does not pass for 0.
PredictionStore unfilled_predictions(Index rows, Index class_count, Outputs asked);

/// Throws Failure unless there are `rows` of each asked output, with finite numbers, real classes, and probabilities
/// that sum to one.
void require_valid(const Predictions& predictions, Index rows, Index class_count, Outputs asked);

/// Derives scores from the probabilities: log-odds for two classes, and log-probabilities for more.
void add_scores(PredictionStore& predictions);

/// Replaces the labels by the loss's decisions.
void apply_rule(const LossHandle& loss, const Classes& classes, PredictionStore& predictions, const Context& context);

/// Replaces two-class labels by whether the score is above `threshold`.
void apply_threshold(double threshold, PredictionStore& predictions);

}  // namespace foldwise
