#include "pooled.hpp"

#include <algorithm>
#include <boost/math/tools/roots.hpp>
#include <cmath>

#include "statistics/distributions.hpp"
#include "statistics/moments.hpp"
#include "statistics/test_set.hpp"

namespace foldwise::estimators {

using namespace statistics;

namespace {

/// Newcombe's (2006, method 5) interval: all true AUCs that are within z of their own standard errors from `seen`. The
/// variance depends only on the AUC and the class sizes, so it works when a class has too few rows to estimate one.
Estimate newcombe_estimate(double seen, const TestedRows& tested, double level) {
  const double negatives = tested.effective_count_of(0);
  const double positives = tested.effective_count_of(1);
  const auto variance = [&](double auc) { return auc_variance(auc, positives, negatives); };
  const double z = critical_value(level, infinity);
  // At 0 and 1 the variance is 0, so the search starts just inside them.
  const double start = std::clamp(seen, 1e-12, 1 - 1e-12);
  const auto excess = [&](double auc) { return square(auc - start) - square(z) * variance(auc); };
  const auto root = [&](double from, double to) {
    return boost::math::tools::bisect(excess, from, to, [](double a, double b) { return b - a < 1e-12; }).first;
  };
  return {seen, std::sqrt(variance(seen)), std::min(root(0, start), seen), std::max(root(start, 1), seen)};
}

}  // namespace

Estimate pooled_estimate(const Quantity& error, const Context& context) {
  const TestedRows tested(error);
  const Design& design = error.design();
  const double score = error.score(tested.rows(), error.predictions(), context);
  // Test sets of one row make any model look constant, so the predictions are compared across the splits here.
  const PredictionStore pooled = error.predictions().front();
  const std::vector<double>& outputs = design.loss.has(can::scores) ? pooled.scores : pooled.values;
  const bool is_constant = std::adjacent_find(outputs.begin(), outputs.end(), std::not_equal_to()) == outputs.end();
  if (is_constant && design.rows.class_count() > 0) return {.value = score};
  if (design.loss.has(can::auc) && design.rows.class_count() == 2)
    return newcombe_estimate(score, tested, design.level);
  return to_estimate(test_set_spread(error, context), error, Estimand::expected_risk, context);
}

}  // namespace foldwise::estimators
