// A stand-in for a study: it fits simple learners on splits, and hands the outcomes to estimators and comparisons.
#pragma once

#include <functional>
#include <optional>

#include "support/components.hpp"

namespace foldwise::testing {

using Numbers = std::vector<double>;

/// Predicts a split's test rows.
using Learner = std::function<PredictionStore(const Sample&, const Split&)>;

/// Looks the predictions up by row. Of two classes they are scores, and give the labels by their sign.
Learner fixed(Numbers predictions);

/// The mean target of the training rows.
PredictionStore training_mean(const Sample& sample, const Split& split);

struct Experiment {
  Sample sample{};
  Splits splits{};
  std::string loss = "squared";
  bool splits_given = true;
  std::uint64_t seed = 0;
  std::vector<std::string> warnings{};       ///< Of the last call.
  std::optional<LossHandle> outside_loss{};  ///< Used in place of the bundled `loss`.

  /// All the rows as one test set.
  static Experiment on_test_set(Sample sample, std::string loss = "squared");

  /// Replaces the splits by those that the estimator or comparison asks for.
  void plan(std::string_view kind, std::string_view spec);

  /// Both plan first, unless `as_planned`.
  Estimate estimate(std::string_view spec, const Learner& learner, bool as_planned = false);
  Difference compare(std::string_view spec, const Learner& a, const Learner& b);

  [[nodiscard]] bool warned(std::string_view words) const;
};

/// Fails the test, showing both, if they differ by more than `tolerance`.
void check_near(const Numbers& found, const Numbers& expected, double tolerance = 1e-9);

inline Numbers numbers_of(const Estimate& found) { return {found.value, found.standard_error, found.low, found.high}; }
inline Numbers numbers_of(const Difference& found) { return {found.value, found.low, found.high, found.p}; }

/// `counts[i]` times `values[i]`, one after the other.
Numbers runs(const Numbers& values, const Indices& counts);

}  // namespace foldwise::testing
