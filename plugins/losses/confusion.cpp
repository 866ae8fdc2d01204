#include "confusion.hpp"

#include <algorithm>
#include <cmath>

namespace foldwise::losses {

std::vector<Confusion> confusions(const Rows& rows, const Predictions& predictions) {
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

Description Precision::describe() {
  return {.name = "precision",
          .summary = "The share of predicted positives that are right",
          .details = "TP / (TP + FP); for more than two classes, the mean over them.",
          .capabilities = label_score};
}

Description Recall::describe() {
  return {.name = "recall",
          .summary = "The share of positives that are found (sensitivity)",
          .details = "TP / (TP + FN); for more than two classes, the mean over them.",
          .capabilities = label_score};
}

Description Specificity::describe() {
  return {.name = "specificity",
          .summary = "The share of negatives that are called negative",
          .details = "TN / (TN + FP); for more than two classes, the mean over them.",
          .capabilities = label_score};
}

double Specificity::measure(const Confusion& counts) {
  return ratio(std::max(counts.negatives - counts.false_positives, 0.0), counts.negatives);
}

Description F1::describe() {
  return {.name = "f1",
          .summary = "The harmonic mean of precision and recall",
          .details = "2 TP / (2 TP + FP + FN); for more than two classes, the mean over them.",
          .capabilities = label_score | can::threshold};
}

double F1::measure(const Confusion& counts) {
  return ratio(2 * counts.true_positives, counts.positives() + counts.predicted());
}

Description BalancedAccuracy::describe() {
  return {.name = "balanced-accuracy",
          .summary = "The mean recall of the classes",
          .details = "The best decision is the class whose probability is the largest multiple of its share.",
          .capabilities = label_score | can::threshold};
}

double BalancedAccuracy::score(const Rows& rows, const Predictions& predictions) const {
  const auto classes = confusions(rows, predictions);
  return macro_average(rows, [&](Index label) { return classes[label].recall(); });
}

void BalancedAccuracy::decide(const Classes& classes, const Matrix& probabilities, std::span<double> labels,
                              const Context& /*context*/) const {
  std::vector<double> lifts(probabilities.columns);
  for (Index row = 0; row < probabilities.rows; ++row) {
    for (Index label = 0; label < probabilities.columns; ++label) {
      lifts[label] = classes.shares[label] > 0 ? probabilities(row, label) / classes.shares[label] : -1;
    }
    labels[row] = static_cast<double>(std::max_element(lifts.begin(), lifts.end()) - lifts.begin());
  }
}

Description Matthews::describe() {
  return {.name = "mcc",
          .summary = "Matthews's correlation of the labels with the truth",
          .details =
              "(TP TN - FP FN) / sqrt((TP + FP)(TP + FN)(TN + FP)(TN + FN)); for more than two classes, the "
              "correlation of the class indicators (Gorodkin 2004). It is 0 for constant predictions.",
          .capabilities = label_score};
}

double Matthews::score(const Rows& rows, const Predictions& predictions) const {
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

}  // namespace foldwise::losses
