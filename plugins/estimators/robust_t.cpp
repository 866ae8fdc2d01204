#include "robust_t.hpp"

#include <cmath>

#include "next_period.hpp"
#include "pooled.hpp"
#include "skewed.hpp"
#include "statistics/plans.hpp"

namespace foldwise::estimators {

using namespace statistics;

Description RobustT::describe() {
  return {.name = "robust-t",
          .summary = "An interval that holds for skewed losses, weights, groups and drift",
          .details =
              "The standard error is that of corrected-t, or the jackknife's over the rows or groups if that is "
              "larger. The interval leans towards large losses (Hall 1992), or has Wilson's form for a score from 0 "
              "to 1. On time splits it is a prediction interval for the next period. A score that some splits do not "
              "define is judged on the pooled predictions.",
          .capabilities = can::pool};
}

Estimate RobustT::estimate(const Design& design, Outcomes outcomes, const Context& context) const {
  const Quantity error(design, outcomes);
  if (std::isnan(error.value())) return pooled_estimate(error, context);
  if (error.splits().size() > 1 && is_forward_in_time(design)) return next_period_estimate(error, context);
  return skewed_estimate(error, context);
}

}  // namespace foldwise::estimators
