// Estimators on bootstrap draws (Efron 1983; Efron and Tibshirani 1997). E1 is the out-of-bag error, and err the
// training error of the fit to all rows, which is the last split and auxiliary.
#pragma once

#include <foldwise/inference.hpp>

namespace foldwise::estimators {

class OutOfBag final : public Estimator {
 public:
  static Description describe() {
    return {.name = "out-of-bag",
            .summary = "The leave-one-out bootstrap; pessimistic",
            .details =
                "E1: each row's mean loss under the bootstrap fits that omit it, averaged over the rows. It is for the "
                "expected risk of a fit to about 63% of the distinct rows. The standard error is by the delta method "
                "(Efron and Tibshirani 1997). A per-set score is averaged over the draws, with the corrected t."};
  }

  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override;
  [[nodiscard]] Estimate estimate(const Design& design, Outcomes outcomes, const Context& context) const override;
};

class Point632 final : public Estimator {
 public:
  static Description describe() {
    return {.name = "632",
            .summary = "The .632 bootstrap; optimistic for models that memorize",
            .details =
                "0.368 err + 0.632 E1, from the training error err and the out-of-bag error E1 (Efron 1983), for the "
                "expected risk. The interval has the standard error of E1, and does not allow for the bias."};
  }

  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override;
  [[nodiscard]] Estimate estimate(const Design& design, Outcomes outcomes, const Context& context) const override;
};

class Point632Plus final : public Estimator {
 public:
  static Description describe() {
    return {.name = "632+",
            .summary = "The .632+ bootstrap, which allows for overfitting",
            .details =
                "With g the error when predictions and targets are paired at random, E1' = min(E1, g) and "
                "r = (E1' - err) / (g - err), it is the .632 estimate + (E1' - err) 0.368 0.632 r / (1 - 0.368 r) "
                "(Efron and Tibshirani 1997), for the expected risk. The interval has the standard error of E1."};
  }

  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override;
  [[nodiscard]] Estimate estimate(const Design& design, Outcomes outcomes, const Context& context) const override;
};

}  // namespace foldwise::estimators
