// The deviances of a predicted mean f, with the truth y: twice the log-likelihood that is lost by not predicting y.
#pragma once

#include <algorithm>
#include <cmath>
#include <foldwise/loss.hpp>

namespace foldwise::losses {

/// A model fitted to counts with many zeros often predicts 0 or less for a few rows. Their deviance is infinite or
/// undefined, and a single such row would leave the model without a score. They get a large finite loss and a warning.
class PoissonDeviance final : public Loss {
 public:
  static Description describe() {
    return {.name = "poisson",
            .summary = "The Poisson deviance, for counts and rates",
            .details =
                "2 (y ln(y / f) - y + f), for targets from 0. The conditional mean minimizes it. A prediction of 0 "
                "or less is charged with a warning: y / f counts as 1e15, and the last term is |f|. Predicting 0 for "
                "a target of 0 costs nothing.",
            .capabilities = can::regression};
  }

  static Range target_domain() { return at_least(0); }
  static LossObjective objective() { return {LossObjective::Family::poisson}; }

  void evaluate(const Rows& rows, const Predictions& predictions, std::span<double> values,
                const Context& context) const override {
    bool any_impossible = false;
    for (Index row = 0; row < rows.count(); ++row) {
      const double target = rows.targets[row];
      const double mean = predictions.values[row];
      const bool impossible = mean * largest_ratio < target;
      const double log_ratio = impossible ? std::log(largest_ratio) : target > 0 ? std::log(target / mean) : 0;
      values[row] = target < 0 ? undefined : std::max(2 * (target * log_ratio - target + std::abs(mean)), 0.0);
      any_impossible |= impossible;
    }
    if (any_impossible) {
      context.warn(
          "some predictions were 0 or less, for which poisson charges 67 times the target in place of an infinite "
          "deviance; glm and boost predict only positive means");
    }
  }

 private:
  /// The cap on y / f. It matches the floor of 1e-15 that the log loss puts on probabilities.
  static constexpr double largest_ratio = 1e15;
};

/// Unlike the Poisson deviance, this one grows linearly in y / f, so any cap on that ratio would dominate the score. It
/// is therefore left undefined for predictions that are not positive.
class GammaDeviance final : public RowLoss<GammaDeviance> {
 public:
  static Description describe() {
    return {.name = "gamma",
            .summary = "The gamma deviance, for positive amounts whose errors are relative",
            .details =
                "2 (y / f - ln(y / f) - 1), for targets above 0. The conditional mean minimizes it, and the target's "
                "unit does not matter. A model that predicts 0 or less for any row has no score.",
            .capabilities = can::regression};
  }

  static Range target_domain() { return above(0); }
  static Range prediction_domain() { return above(0); }
  static LossObjective objective() { return {LossObjective::Family::gamma}; }

  static double loss(double target, const Prediction& prediction) {
    const double ratio = target / prediction.value;
    return std::max(2 * (ratio - 1 - std::log(ratio)), 0.0);
  }
};

}  // namespace foldwise::losses
