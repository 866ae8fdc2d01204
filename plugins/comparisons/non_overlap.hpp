#pragma once

#include <cmath>

#include "statistics/plans.hpp"
#include "statistics/resampling.hpp"

namespace foldwise::comparisons {

using namespace statistics;

class NonOverlap final : public Comparison {
 public:
  static Description describe() {
    return {.name = "non-overlap",
            .summary = "Whether the error bars overlap; a rule of thumb, not a test",
            .details =
                "The models are distinct if their means differ by more than the sum of their naive standard errors, "
                "sd / sqrt(K), on one run of K folds. It ignores the pairing, and gives no p and no interval.",
            .revision = 2};
  }

  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override {
    return plan_one_run(design, "the comparison non-overlap", 2, context);
  }

  [[nodiscard]] Difference compare(const Design& design, Outcomes a, Outcomes b,
                                   const Context& context) const override {
    const Quantity first_error(design, a);
    const Spread first = naive_spread(first_error, context);
    const Spread second = naive_spread(Quantity(design, b), context);
    const double value = first.value - second.value;
    const double reach = first.standard_error + second.standard_error;
    if (is_degenerate({value, reach}, first_error)) {
      context.warn("the errors of two models do not vary, so their error bars have no width.");
    }
    return {.value = value,
            .distinct = std::abs(value) > reach && !first_error.is_negligible(value),
            .extras = {{"gap_over_summed_se", std::abs(value) / reach}}};
  }
};

}  // namespace foldwise::comparisons
