#pragma once

#include <foldwise/rows.hpp>
#include <span>
#include <vector>

namespace foldwise {

/// What is wanted of a model besides its numbers or labels.
struct Outputs {
  bool scores = false;
  bool probabilities = false;
  bool facts = false;
};

/// Two classes share one score, which is above zero for class 1. More classes have one each.
constexpr Index scores_per_row(Index class_count) { return class_count == 2 ? 1 : class_count; }

/// The prediction for one row. What was not wanted is empty.
struct Prediction {
  double value = 0;  ///< The number, or the class index.
  std::span<const double> scores{};
  std::span<const double> probabilities{};
};

/// The predictions for many rows, in row-major arrays.
template <class Number>
struct PredictionArrays {
  Index class_count = 0;
  std::span<Number> values{};
  std::span<Number> scores{};
  std::span<Number> probabilities{};

  [[nodiscard]] Index count() const { return std::ssize(values); }

  [[nodiscard]] PredictionArrays slice(Index first_row, Index rows) const {
    const auto part = [&](std::span<Number> all, Index width) {
      return all.empty() ? all : all.subspan(first_row * width, rows * width);
    };
    return {class_count, part(values, 1), part(scores, scores_per_row(class_count)), part(probabilities, class_count)};
  }

  [[nodiscard]] Prediction operator[](Index row) const {
    const PredictionArrays one = slice(row, 1);
    return {one.values[0], one.scores, one.probabilities};
  }
};

using Predictions = PredictionArrays<const double>;
/// For a model to fill: every array that is not empty.
using PredictionBuffers = PredictionArrays<double>;

/// Predictions that own their arrays.
struct PredictionStore {
  Index class_count = 0;
  std::vector<double> values{};
  std::vector<double> scores{};
  std::vector<double> probabilities{};

  static PredictionStore with_room(Index rows, Index class_count, Outputs outputs) {
    return {class_count, std::vector<double>(rows),
            std::vector<double>(outputs.scores ? rows * scores_per_row(class_count) : 0),
            std::vector<double>(outputs.probabilities ? rows * class_count : 0)};
  }

  static PredictionStore subset(const Predictions& all, std::span<const Index> positions) {
    return {all.class_count, gather(all.values, positions),
            gather(all.scores, positions, scores_per_row(all.class_count)),
            gather(all.probabilities, positions, all.class_count)};
  }

  void append(const Predictions& more) {
    class_count = more.class_count;
    values.insert(values.end(), more.values.begin(), more.values.end());
    scores.insert(scores.end(), more.scores.begin(), more.scores.end());
    probabilities.insert(probabilities.end(), more.probabilities.begin(), more.probabilities.end());
  }

  [[nodiscard]] Predictions view() const { return {class_count, values, scores, probabilities}; }
  [[nodiscard]] PredictionBuffers buffers() { return {class_count, values, scores, probabilities}; }
};

}  // namespace foldwise
