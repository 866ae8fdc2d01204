// What XGBoost minimizes: the log loss for classes, and for numbers the objective of the study's loss.
#pragma once

#include <array>
#include <charconv>

#include "handles.hpp"

namespace example {

class Objective {
 public:
  explicit Objective(const TrainingSet& training)
      : rows_(training.rows), wanted_(training.loss ? training.loss->objective() : LossObjective()) {
    if (rows_.class_count() > 0) return;
    start_ = needs_gradients() ? target_at(wanted_.family == Family::quantile ? wanted_.parameter : 0.5)
                               : rows_.mean(rows_.targets);
    for (const double target : rows_.targets) spread_ += std::abs(target - start_) / static_cast<double>(rows_.count());
  }

  void configure(Booster& booster) const {
    if (rows_.class_count() == 2) return booster.set("objective", "binary:logistic");
    if (rows_.class_count() > 2) {
      booster.set("num_class", std::to_string(rows_.class_count()));
      return booster.set("objective", "multi:softprob");
    }
    booster.set("objective", wanted_.family == Family::poisson ? "count:poisson"
                             : wanted_.family == Family::gamma ? "reg:gamma"
                                                               : "reg:squarederror");
    std::array<char, 32> text{};
    booster.set("base_score",
                {text.data(), std::to_chars(text.data(), text.data() + text.size(), to_float(start_)).ptr});
  }

  void add_round(Booster& booster, const Handle& training, Index round) const {
    if (!needs_gradients())
      return check(XGBoosterUpdateOneIter(booster.get(), static_cast<int>(round), training.get()));
    const std::span<const float> fitted = booster.predict(training, 0);
    std::vector<float> gradients(fitted.size());
    std::vector<float> weights(fitted.size());
    for (Index row = 0; row < rows_.count(); ++row) {
      weights[row] = to_float(rows_.weight(row));
      gradients[row] = to_float(rows_.weight(row) * gradient(rows_.targets[row] - fitted[row]));
    }
    check(XGBoosterBoostOneIter(booster.get(), training.get(), gradients.data(), weights.data(), gradients.size()));
  }

 private:
  using Family = LossObjective::Family;

  /// XGBoost 1.7 has neither of these objectives, but takes their gradients.
  [[nodiscard]] bool needs_gradients() const {
    return rows_.class_count() == 0 && (wanted_.family == Family::quantile || wanted_.family == Family::huber);
  }

  /// These losses have no curvature to set the length of a step, so the spread of the targets sets it.
  [[nodiscard]] double gradient(double residual) const {
    const double parameter = wanted_.parameter;
    if (wanted_.family == Family::quantile) return residual == 0 ? 0 : spread_ * ((residual > 0 ? 0 : 1) - parameter);
    return -std::clamp(residual, -parameter, parameter) * std::max(1.0, spread_ / (2 * parameter));
  }

  [[nodiscard]] double target_at(double share) const {
    std::vector<double> targets(rows_.targets.begin(), rows_.targets.end());
    const auto place = targets.begin() + static_cast<Index>(share * static_cast<double>(targets.size() - 1));
    std::nth_element(targets.begin(), place, targets.end());
    return *place;
  }

  Rows rows_;
  LossObjective wanted_;
  double start_ = 0;   ///< The prediction before the first tree.
  double spread_ = 0;  ///< The mean distance of the targets from it.
};

}  // namespace example
