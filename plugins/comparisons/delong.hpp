#pragma once

#include <fmt/core.h>

#include "statistics/plans.hpp"
#include "statistics/test_set.hpp"

namespace foldwise::comparisons {

using namespace statistics;

class DeLong final : public Comparison {
 public:
  static Description describe() {
    return {.name = "delong",
            .summary = "DeLong's test of two AUCs on one test set",
            .details =
                "z = (AUC_a - AUC_b) / sqrt(var(V_a - V_b) / n_pos + var(W_a - W_b) / n_neg), where V and W are the "
                "shares of the other class that a row is ranked rightly against (DeLong, DeLong and Clarke-Pearson "
                "1988). It allows for weights and groups. More than two classes get a paired bootstrap."};
  }

  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override {
    if (!design.loss.has(can::auc)) {
      throw InvalidInput(fmt::format("{} is for AUCs, but the loss is {}. Add --loss auc, or use paired-t.", method,
                                     design.loss.name()));
    }
    return plan_one_test_set(design, method, context);
  }

  [[nodiscard]] Difference compare(const Design& design, Outcomes a, Outcomes b,
                                   const Context& context) const override {
    const Quantity difference(design, a, b);
    return to_difference(test_set_spread(difference, context), difference, context);
  }

 private:
  static constexpr const char* method = "the comparison delong";
};

}  // namespace foldwise::comparisons
