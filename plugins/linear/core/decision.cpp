#include "decision.hpp"

#include <algorithm>
#include <cmath>

namespace foldwise::linear {
namespace {

void write_softmax(std::span<const double> scores, Index label, std::span<double> probabilities) {
  if (probabilities.size() == 2) {
    const double odds_against = std::exp(-std::abs(scores[0]));
    probabilities[label] = 1 / (1 + odds_against);
    probabilities[1 - label] = odds_against * probabilities[label];
    return;
  }
  double sum = 0;
  for (Index other = 0; other < std::ssize(scores); ++other) {
    sum += probabilities[other] = scores[other] == scores[label] ? 1 : std::exp(scores[other] - scores[label]);
  }
  for (double& probability : probabilities) probability /= sum;
}

}  // namespace

Index choose_class(std::span<double> scores, Index class_count) {
  constexpr double tie = 1e-11;
  if (class_count == 2) {
    if (std::abs(scores[0]) < tie) scores[0] = 0;
    return scores[0] > 0 ? 1 : 0;
  }
  const double highest = *std::max_element(scores.begin(), scores.end());
  for (double& score : scores) {
    if (highest - score < tie) score = highest;
  }
  return std::max_element(scores.begin(), scores.end()) - scores.begin();
}

void publish(const double* outputs, Index stride, const PredictionBuffers& predictions) {
  const Index classes = predictions.class_count;
  if (classes == 0) {
    std::copy_n(outputs, predictions.count(), predictions.values.begin());
    return;
  }
  const Index width = scores_per_row(classes);
  std::vector<double> unwanted(predictions.scores.empty() ? width : 0);
  for (Index row = 0; row < predictions.count(); ++row) {
    const std::span<double> scores = unwanted.empty() ? predictions.scores.subspan(row * width, width) : unwanted;
    for (Index output = 0; output < width; ++output) scores[output] = outputs[output * stride + row];
    const Index label = choose_class(scores, classes);
    predictions.values[row] = static_cast<double>(label);
    if (predictions.probabilities.empty()) continue;
    write_softmax(scores, label, predictions.probabilities.subspan(row * classes, classes));
  }
}

}  // namespace foldwise::linear
