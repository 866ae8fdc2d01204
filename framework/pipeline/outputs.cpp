#include "pipeline/outputs.hpp"

#include <algorithm>
#include <cmath>

namespace foldwise {
namespace {

/// False if any value is NaN. The loop has no branch, so that it is vectorized.
bool all_within(std::span<const double> values, double low, double high) {
  double outside = 0;
  for (const double value : values) outside = value >= low && value <= high ? outside : 1;
  return outside == 0;
}

void require(bool holds, const char* fault) {
  if (!holds) throw Failure(fault);
}

}  // namespace

Outputs outputs_to_ask(const Component& model, Outputs wanted) {
  if (wanted.scores && !model.has(can::scores)) return {false, true, wanted.facts};
  return wanted;
}

PredictionStore unfilled_predictions(Index rows, Index class_count, Outputs asked) {
  PredictionStore store = PredictionStore::with_room(rows, class_count, asked);
  for (std::vector<double>* array : {&store.values, &store.scores, &store.probabilities})
    std::fill(array->begin(), array->end(), undefined);
  return store;
}

void require_valid(const Predictions& predictions, Index rows, Index class_count, Outputs asked) {
  require(predictions.count() == rows &&
              (!asked.scores || std::ssize(predictions.scores) == rows * scores_per_row(class_count)) &&
              (!asked.probabilities || std::ssize(predictions.probabilities) == rows * class_count),
          "it did not give every output for every row");
  constexpr double largest = std::numeric_limits<double>::max();
  require(all_within(predictions.values, -largest, largest),
          "it predicted NaN or an infinity, or left a value unfilled");
  if (class_count == 0) return;

  require(all_within(predictions.values, 0, static_cast<double>(class_count - 1)) &&
              std::all_of(predictions.values.begin(), predictions.values.end(),
                          [](double label) { return label == static_cast<int>(label); }),
          "it predicted a class that does not exist");
  require(all_within(predictions.scores, -infinity, infinity), "it gave a score that is NaN, or left one unfilled");
  require(all_within(predictions.probabilities, 0, 1 + 1e-6),
          "it gave a probability outside 0 to 1, or left one unfilled");
  for (std::size_t first = 0; first < predictions.probabilities.size(); first += class_count) {
    double sum = 0;
    for (const double probability : predictions.probabilities.subspan(first, class_count)) sum += probability;
    require(std::abs(sum - 1) < 1e-4, "its probabilities do not sum to 1");
  }
}

void add_scores(PredictionStore& predictions) {
  const auto logarithm = [&](std::size_t at) { return std::log(std::max(predictions.probabilities[at], 1e-300)); };
  predictions.scores.resize(predictions.values.size() * scores_per_row(predictions.class_count));
  for (std::size_t at = 0; at < predictions.scores.size(); ++at) {
    predictions.scores[at] = predictions.class_count == 2 ? logarithm(2 * at + 1) - logarithm(2 * at) : logarithm(at);
  }
}

void apply_rule(const LossHandle& loss, const Classes& classes, PredictionStore& predictions, const Context& context) {
  const Index rows = std::ssize(predictions.values);
  loss.decide(classes, {predictions.probabilities.data(), rows, predictions.class_count}, predictions.values, context);
  require_valid({predictions.class_count, predictions.values}, rows, predictions.class_count, {});
}

void apply_threshold(double threshold, PredictionStore& predictions) {
  std::transform(predictions.scores.begin(), predictions.scores.end(), predictions.values.begin(),
                 [threshold](double score) { return score > threshold ? 1.0 : 0.0; });
}

}  // namespace foldwise
