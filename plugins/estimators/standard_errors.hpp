// Estimators that put an interval around the mean held-out error.
#pragma once

#include <cmath>

#include "statistics/plans.hpp"
#include "statistics/resampling.hpp"
#include "statistics/test_set.hpp"

namespace foldwise::estimators {

using namespace statistics;

class TestSet final : public Estimator {
 public:
  static Description describe() {
    return {.name = "test-set",
            .summary = "The error on one test set",
            .details =
                "Estimates the risk of the one fitted model. The interval is Wilson's for zero-one and accuracy, "
                "DeLong's for a two-class auc, mean +- z sd(losses) / sqrt(T) for other row losses, and from a "
                "bootstrap of the test rows for other scores. Each allows for weights and groups."};
  }

  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override {
    return plan_one_test_set(design, "the estimator test-set", context);
  }

  [[nodiscard]] Estimate estimate(const Design& design, Outcomes outcomes, const Context& context) const override {
    const Quantity error(design, outcomes);
    return to_estimate(test_set_spread(error, context), error, Estimand::split_risk, context);
  }
};

class Naive final : public Estimator {
 public:
  static Description describe() {
    return {.name = "naive",
            .summary = "The folds' plain standard error; too narrow",
            .details =
                "mean +- t(K - 1) sd / sqrt(K) over one run of K folds, for the expected risk. It ignores that the "
                "training sets overlap and that stratified folds fix the class shares.",
            .revision = 2};
  }

  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override {
    return plan_one_run(design, "the estimator naive", 2, context);
  }

  [[nodiscard]] Estimate estimate(const Design& design, Outcomes outcomes, const Context& context) const override {
    const Quantity error(design, outcomes);
    return to_estimate(naive_spread(error, context), error, Estimand::expected_risk, context);
  }
};

class CorrectedT final : public Estimator {
 public:
  static Description describe() {
    return {.name = "corrected-t",
            .summary = "The corrected resampled t interval",
            .details =
                "mean +- t(J - 1) sqrt((1 / J + n_test / n_train) var) over J splits (Nadeau and Bengio 2003), for the "
                "expected risk at the splits' training size. On stratified splits the variance that comes from the "
                "class shares is added.",
            .revision = 2};
  }

  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override {
    return plan_resampling(design, "the estimator corrected-t", context);
  }

  [[nodiscard]] Estimate estimate(const Design& design, Outcomes outcomes, const Context& context) const override {
    const Quantity error(design, outcomes);
    return to_estimate(corrected_spread(error, context), error, Estimand::expected_risk, context);
  }
};

class Wald final : public Estimator {
 public:
  static Description describe() {
    return {.name = "wald",
            .summary = "A normal interval from the rows' losses in one run of folds",
            .details =
                "mean +- z sqrt(v / N), v the mean squared deviation of the N held-out losses (Bayle, Bayle, Janson "
                "and Mackey 2020). It is for the mean risk of the folds' own models, and narrow for the expected risk. "
                "With groups, v is cluster-robust."};
  }

  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override {
    require_row_losses(design, method, "corrected-t");
    return plan_one_run(design, method, 1, context);
  }

  [[nodiscard]] Estimate estimate(const Design& design, Outcomes outcomes, const Context& context) const override {
    require_row_losses(design, method, "corrected-t");
    warn_if_forward_in_time(design, context);
    const Quantity error(design, outcomes);
    const TestedRows tested(error);
    Spread spread = row_spread(error, tested);
    if (tested.clusters().are_rows()) {
      spread.standard_error *= std::sqrt(1 - 1 / static_cast<double>(tested.rows().count()));
    }
    return to_estimate(spread, error, Estimand::split_risk, context);
  }

 private:
  static constexpr const char* method = "the estimator wald";
};

}  // namespace foldwise::estimators
