#pragma once

#include "candidate.hpp"

namespace foldwise::criteria {

/// `covariance`: err + (2 / N) sum cov(label_i, y_i), for two classes coded 0 and 1 (Efron 2004). The second term is
/// exactly the expected optimism of the zero-one loss; the model estimates the covariances.
class CovariancePenalty final : public Criterion {
 public:
  static Description describe() {
    return {.name = "covariance",
            .summary = "Efron's covariance penalty: AIC's counterpart for the zero-one loss",
            .details =
                "err + (2 / N) sum cov(label, y), for two classes coded 0 and 1 (Efron 2004). In units of the zero-one "
                "loss; it estimates the error on fresh targets at the training inputs. The model estimates the sum, "
                "and reports it as the fact label_covariance.",
            .capabilities = can::loss_scale};
  }

  [[nodiscard]] std::vector<Rating> rate(const Candidates& candidates, const Context& /*context*/) const override {
    return rate_unweighted(candidates, [&](const Candidate& candidate) {
      require(loss_has(candidates, can::zero_one) && candidates.class_count == 2,
              "it needs the zero-one loss and two classes");
      require(candidate.find(FW_FACT_LABEL_COVARIANCE).has_value(),
              "the model reports no label_covariance (logistic does, unless it has l1, is very large, or nearly "
              "separates the classes)");
      const double optimism = 2 * candidate.fact(FW_FACT_LABEL_COVARIANCE) / candidate.rows();
      return candidate.training_error() + (loss_has(candidates, can::higher_is_better) ? -optimism : optimism);
    });
  }
};

}  // namespace foldwise::criteria
