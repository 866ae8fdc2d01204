// Losses of one row's label, probabilities or score.
#pragma once

#include <algorithm>
#include <cmath>
#include <foldwise/loss.hpp>

namespace foldwise::losses {

class ZeroOne final : public RowLoss<ZeroOne> {
 public:
  static Description describe() {
    return {.name = "zero-one",
            .summary = "The share of wrong labels",
            .details = "1 for a wrong label, else 0.",
            .capabilities = can::classification | can::zero_one};
  }

  [[nodiscard]] Range range() const override { return {0, 1}; }
  static double loss(double target, const Prediction& prediction) { return target != prediction.value ? 1 : 0; }
};

class Accuracy final : public RowLoss<Accuracy> {
 public:
  static Description describe() {
    return {.name = "accuracy",
            .summary = "The share of right labels",
            .details = "1 for a right label, else 0.",
            .capabilities = can::classification | can::zero_one | can::higher_is_better};
  }

  [[nodiscard]] Range range() const override { return {0, 1}; }
  static double loss(double target, const Prediction& prediction) { return 1 - ZeroOne::loss(target, prediction); }
};

class Log final : public RowLoss<Log> {
 public:
  static Description describe() {
    return {.name = "log",
            .summary = "Log loss (cross-entropy) of the probabilities",
            .details = "-ln p of the true class, in nats, with p at least 1e-15.",
            .capabilities = can::classification | can::probabilities};
  }

  static double loss(double target, const Prediction& prediction) {
    return 0 - std::log(std::clamp(prediction.probabilities[static_cast<Index>(target)], 1e-15, 1.0));
  }
};

class Brier final : public RowLoss<Brier> {
 public:
  static Description describe() {
    return {.name = "brier",
            .summary = "Squared error of the probabilities",
            .details =
                "Two classes: (p - y)^2 for the positive one, from 0 to 1. More: that summed over the classes, from 0 "
                "to 2 (Brier 1950).",
            .capabilities = can::classification | can::probabilities};
  }

  [[nodiscard]] Range range() const override { return {0, 2}; }

  static double loss(double target, const Prediction& prediction) {
    const Index class_count = std::ssize(prediction.probabilities);
    double sum = 0;
    for (Index label = class_count == 2 ? 1 : 0; label < class_count; ++label) {
      const double miss = prediction.probabilities[label] - (label == static_cast<Index>(target) ? 1 : 0);
      sum += miss * miss;
    }
    return sum;
  }
};

/// y f, with y = -1 or +1 and f the score. It is positive if the row is classified correctly.
inline double margin(double target, const Prediction& prediction) { return (2 * target - 1) * prediction.scores[0]; }

class Logistic final : public RowLoss<Logistic> {
 public:
  static Description describe() {
    return {.name = "logistic",
            .summary = "Logistic loss of a two-class score",
            .details = "ln(1 + exp(-y f)), with y = -1 or +1. It is the log loss if the score f is the log-odds.",
            .capabilities = can::binary | can::scores};
  }

  static double loss(double target, const Prediction& prediction) {
    const double lead = margin(target, prediction);
    return std::max(-lead, 0.0) + std::log1p(std::exp(-std::abs(lead)));
  }
};

class Hinge final : public RowLoss<Hinge> {
 public:
  static Description describe() {
    return {.name = "hinge",
            .summary = "Hinge loss of a two-class score",
            .details = "max(0, 1 - y f), with y = -1 or +1 and the score f; the loss of the support vector machine.",
            .capabilities = can::binary | can::scores};
  }

  static double loss(double target, const Prediction& prediction) {
    return std::max(1 - margin(target, prediction), 0.0);
  }
};

class Perceptron final : public RowLoss<Perceptron> {
 public:
  static Description describe() {
    return {.name = "perceptron",
            .summary = "How far a two-class score is on the wrong side",
            .details = "max(0, -y f), with y = -1 or +1 and the score f. Shrinking all scores lowers it.",
            .capabilities = can::binary | can::scores};
  }

  static double loss(double target, const Prediction& prediction) {
    return std::max(0 - margin(target, prediction), 0.0);
  }
};

}  // namespace foldwise::losses
