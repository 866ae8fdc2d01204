#include "sign.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "statistics/distributions.hpp"
#include "statistics/moments.hpp"
#include "statistics/plans.hpp"
#include "statistics/resampling.hpp"
#include "statistics/test_set.hpp"

namespace foldwise::comparisons {

using namespace statistics;

namespace {

struct Signs {
  double positive = 0;
  double negative = 0;

  Signs(std::span<const double> values, const Quantity& difference) {
    for (const double value : values) {
      if (!difference.is_negligible(value)) ++(value > 0 ? positive : negative);
    }
  }

  [[nodiscard]] double p() const { return sign_test(positive, negative); }

  /// The result, for a mean difference of `mean`. It includes both counts, since the model that wins more often need
  /// not have the better mean.
  [[nodiscard]] Difference around(double mean) const {
    return {.value = mean, .p = p(), .extras = {{"a_higher", positive}, {"a_lower", negative}}};
  }
};

}  // namespace

Description Sign::describe() {
  return {.name = "sign",
          .summary = "The sign test, on one run of folds or on the rows of one test set",
          .details =
              "With w wins and l losses, ties dropped, p = min(1, 2 P(Binomial(w + l, 1/2) <= min(w, l))). It asks "
              "who wins more often, not by how much, and gives no interval. In a test set a group counts once."};
}

Splits Sign::plan(const Design& design, const Context& context) const {
  return plan_one_run(design, method, design.loss.has(can::per_set) ? 2 : 1, context);
}

Difference Sign::compare(const Design& design, Outcomes a, Outcomes b, const Context& context) const {
  const Quantity difference(design, a, b);
  if (design.splits.size() > 1) {
    return Signs(difference.on_splits(), difference).around(naive_spread(difference, context).value);
  }
  require_row_losses(design, method, "corrected-t");
  const TestedRows tested(difference);
  std::vector<double> parts = influences(tested.rows(), difference.on_rows(), 0);
  for (double& part : parts) part *= count_of(parts);
  return Signs(tested.clusters().totals(parts), difference).around(difference.on_splits().front());
}

Description McNemar::describe() {
  return {.name = "mcnemar",
          .summary = "McNemar's exact test of two classifiers on one test set",
          .details =
              "The sign test on the rows that exactly one model gets wrong (McNemar 1947), with Bonett and Price's "
              "interval. Counting does not hold for rows with groups or unequal weights, which get a t test with a "
              "sandwich variance instead."};
}

Splits McNemar::plan(const Design& design, const Context& context) const {
  if (!design.loss.has(can::zero_one)) {
    throw InvalidInput(fmt::format("{} counts wrong labels, but the loss is {}. Use --loss zero-one, or paired-t.",
                                   method, design.loss.name()));
  }
  return plan_one_test_set(design, method, context);
}

Difference McNemar::compare(const Design& design, Outcomes a, Outcomes b, const Context& context) const {
  const Quantity difference(design, a, b);
  const TestedRows tested(difference);
  const std::span<const double> weights = tested.rows().weights;
  const bool equal_weights = std::adjacent_find(weights.begin(), weights.end(), std::not_equal_to()) == weights.end();
  if (!equal_weights || !tested.clusters().are_rows()) {
    context.warn("McNemar's counts do not hold for groups or weights, so a t test on the rows stands in for it");
    Spread spread = row_spread(difference, tested);
    spread.degrees = static_cast<double>(tested.clusters().count() - 1);
    return to_difference(spread, difference, context);
  }
  const Signs signs(difference.on_rows(), difference);
  const double rows = count_of(tested.rows().targets);
  // Bonett and Price (2012): Wald's interval, after one row is added to each kind of disagreement.
  const double centre = (signs.positive - signs.negative) / (rows + 2);
  const double disagreement = (signs.positive + signs.negative + 2) / (rows + 2);
  const double half_width =
      critical_value(design.level, infinity) * std::sqrt((disagreement - square(centre)) / (rows + 2));
  const double value = (signs.positive - signs.negative) / rows;
  return {value, std::clamp(centre - half_width, -1.0, value), std::clamp(centre + half_width, value, 1.0), signs.p()};
}

}  // namespace foldwise::comparisons
