#pragma once

#include <foldwise/inference.hpp>

namespace foldwise::estimators {

/// `bates`: nested cross-validation. The plan lists the runs of K folds, followed by one auxiliary split for each pair
/// of folds j < k of each run. That split trains on the other folds and tests on fold j and then fold k, so one fit
/// serves the inner loops of both outer folds. A run thus takes K (K + 1) / 2 fits instead of K^2.
class Bates final : public Estimator {
 public:
  static Description describe() {
    return {.name = "bates",
            .summary = "A nested cross-validation interval, for the fit to all rows",
            .details =
                "Estimates the mean squared error of cross-validation by setting an inner cross-validation against "
                "each outer fold, and removes the bias of training on fewer rows (Bates, Hastie and Tibshirani 2024). "
                "No tuning is involved. It takes 375 fits on 25 runs of 5 folds, or extends those of --split kfold."};
  }

  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override;
  [[nodiscard]] Estimate estimate(const Design& design, Outcomes outcomes, const Context& context) const override;
};

}  // namespace foldwise::estimators
