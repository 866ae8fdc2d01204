// Scores of a set's confusion matrix.
#pragma once

#include <algorithm>
#include <cmath>
#include <foldwise/loss.hpp>

#include "one_against_rest.hpp"

namespace foldwise::losses {

/// Summed weights, of one class against the rest.
struct Confusion {
  double true_positives = 0;
  double false_positives = 0;
  double false_negatives = 0;
  double negatives = 0;

  [[nodiscard]] double positives() const { return true_positives + false_negatives; }
  [[nodiscard]] double predicted() const { return true_positives + false_positives; }
  [[nodiscard]] double recall() const { return ratio(true_positives, positives()); }
};

/// One for each class.
inline std::vector<Confusion> confusions(const Rows& rows, const Predictions& predictions) {
  std::vector<Confusion> classes(rows.class_count());
  for (Index row = 0; row < rows.count(); ++row) {
    const auto decision = static_cast<Index>(predictions.values[row]);
    if (decision == rows.label(row)) {
      classes[decision].true_positives += rows.weight(row);
    } else {
      classes[decision].false_positives += rows.weight(row);
      classes[rows.label(row)].false_negatives += rows.weight(row);
    }
  }
  double total = 0;
  for (const Confusion& one : classes) total += one.positives();
  for (Confusion& one : classes) one.negatives = total - one.positives();
  return classes;
}

inline constexpr Capabilities label_score = can::classification | can::weights | can::higher_is_better;

/// `Derived` has `static double measure(const Confusion&)`.
template <class Derived>
class ClassMeasure : public SetLoss {
 public:
  [[nodiscard]] Range range() const final { return {0, 1}; }

  [[nodiscard]] double score(const Rows& rows, const Predictions& predictions) const final {
    const auto classes = confusions(rows, predictions);
    return one_against_rest(rows, [&](Index label) { return Derived::measure(classes[label]); });
  }
};

class Precision final : public ClassMeasure<Precision> {
 public:
  static Description describe() {
    return {.name = "precision",
            .summary = "The share of predicted positives that are right",
            .details = "TP / (TP + FP); for more than two classes, the mean over them.",
            .capabilities = label_score};
  }

  static double measure(const Confusion& counts) { return ratio(counts.true_positives, counts.predicted()); }
};

class Recall final : public ClassMeasure<Recall> {
 public:
  static Description describe() {
    return {.name = "recall",
            .summary = "The share of positives that are found (sensitivity)",
            .details = "TP / (TP + FN); for more than two classes, the mean over them.",
            .capabilities = label_score};
  }

  static double measure(const Confusion& counts) { return counts.recall(); }
};

class Specificity final : public ClassMeasure<Specificity> {
 public:
  static Description describe() {
    return {.name = "specificity",
            .summary = "The share of negatives that are called negative",
            .details = "TN / (TN + FP); for more than two classes, the mean over them.",
            .capabilities = label_score};
  }

  static double measure(const Confusion& counts) {
    return ratio(std::max(counts.negatives - counts.false_positives, 0.0), counts.negatives);
  }
};

class F1 final : public ClassMeasure<F1> {
 public:
  static Description describe() {
    return {.name = "f1",
            .summary = "The harmonic mean of precision and recall",
            .details = "2 TP / (2 TP + FP + FN); for more than two classes, the mean over them.",
            .capabilities = label_score | can::threshold};
  }

  static double measure(const Confusion& counts) {
    return ratio(2 * counts.true_positives, counts.positives() + counts.predicted());
  }
};

class BalancedAccuracy final : public SetLoss {
 public:
  static Description describe() {
    return {.name = "balanced-accuracy",
            .summary = "The mean recall of the classes",
            .details = "The best decision is the class whose probability is the largest multiple of its share.",
            .capabilities = label_score | can::threshold};
  }

  [[nodiscard]] Range range() const override { return {0, 1}; }

  [[nodiscard]] double score(const Rows& rows, const Predictions& predictions) const override {
    const auto classes = confusions(rows, predictions);
    return macro_average(rows, [&](Index label) { return classes[label].recall(); });
  }

  void decide(const Classes& classes, const Matrix& probabilities, std::span<double> labels,
              const Context& /*context*/) const override {
    std::vector<double> lifts(probabilities.columns);
    for (Index row = 0; row < probabilities.rows; ++row) {
      for (Index label = 0; label < probabilities.columns; ++label) {
        lifts[label] = classes.shares[label] > 0 ? probabilities(row, label) / classes.shares[label] : -1;
      }
      labels[row] = static_cast<double>(std::max_element(lifts.begin(), lifts.end()) - lifts.begin());
    }
  }
};

class Matthews final : public SetLoss {
 public:
  static Description describe() {
    return {.name = "mcc",
            .summary = "Matthews's correlation of the labels with the truth",
            .details =
                "(TP TN - FP FN) / sqrt((TP + FP)(TP + FN)(TN + FP)(TN + FN)); for more than two classes, the "
                "correlation of the class indicators (Gorodkin 2004). It is 0 for constant predictions.",
            .capabilities = label_score};
  }

  [[nodiscard]] Range range() const override { return {-1, 1}; }

  [[nodiscard]] double score(const Rows& rows, const Predictions& predictions) const override {
    const auto classes = confusions(rows, predictions);
    double total = 0;
    for (const Confusion& one : classes) total += one.predicted();
    double covariance = 0;
    double truth_variance = 0;
    double decision_variance = 0;
    for (const Confusion& one : classes) {
      covariance += one.true_positives * total - one.positives() * one.predicted();
      truth_variance += one.positives() * one.negatives;
      decision_variance += one.predicted() * (total - one.predicted());
    }
    if (truth_variance > 0 && decision_variance <= 0) return 0;
    return std::clamp(ratio(covariance, std::sqrt(truth_variance * decision_variance)), -1.0, 1.0);
  }
};

}  // namespace foldwise::losses
