// Scores of a set's confusion matrix.
#pragma once

#include <foldwise/loss.hpp>

#include "one_against_rest.hpp"

namespace foldwise::losses {

/// The confusion counts of one class against the rest, as sums of row weights.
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
std::vector<Confusion> confusions(const Rows& rows, const Predictions& predictions);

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

/// `precision`: the share of predicted positives that are right.
class Precision final : public ClassMeasure<Precision> {
 public:
  static Description describe();
  static double measure(const Confusion& counts) { return ratio(counts.true_positives, counts.predicted()); }
};

/// `recall`: the share of positives that are found (sensitivity).
class Recall final : public ClassMeasure<Recall> {
 public:
  static Description describe();
  static double measure(const Confusion& counts) { return counts.recall(); }
};

/// `specificity`: the share of negatives that are called negative.
class Specificity final : public ClassMeasure<Specificity> {
 public:
  static Description describe();
  static double measure(const Confusion& counts);
};

/// `f1`: the harmonic mean of precision and recall.
class F1 final : public ClassMeasure<F1> {
 public:
  static Description describe();
  static double measure(const Confusion& counts);
};

/// `balanced-accuracy`: the mean recall of the classes.
class BalancedAccuracy final : public SetLoss {
 public:
  static Description describe();
  [[nodiscard]] Range range() const override { return {0, 1}; }
  [[nodiscard]] double score(const Rows& rows, const Predictions& predictions) const override;
  void decide(const Classes& classes, const Matrix& probabilities, std::span<double> labels,
              const Context& context) const override;
};

/// `mcc`: Matthews's correlation of the labels with the truth.
class Matthews final : public SetLoss {
 public:
  static Description describe();
  [[nodiscard]] Range range() const override { return {-1, 1}; }
  [[nodiscard]] double score(const Rows& rows, const Predictions& predictions) const override;
};

}  // namespace foldwise::losses
