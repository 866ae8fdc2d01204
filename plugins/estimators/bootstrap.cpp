#include "bootstrap.hpp"

#include <algorithm>
#include <cmath>
#include <foldwise/random.hpp>

#include "statistics/moments.hpp"
#include "statistics/plans.hpp"
#include "statistics/resampling.hpp"

namespace foldwise::estimators {
namespace {

using namespace statistics;

constexpr double in_bag = 0.632;
constexpr double out_of_bag = 0.368;

Splits plan_draws(const Design& design, std::string_view method, const Context& context) {
  if (is_bootstrap(design)) return {design.splits.begin(), design.splits.end()};
  return draw_instead(design, {method, "bootstrap draws", "bootstrap"}, context);
}

Splits with_fit_to_all(Splits splits, Index row_count) {
  splits.push_back({.test = first_indices(row_count), .training = first_indices(row_count), .auxiliary = true});
  return splits;
}

const Outcome& fit_to_all(const Design& design, Outcomes outcomes) {
  if (!design.splits.back().auxiliary) {
    throw InvalidInput("the .632 estimators need a score that is defined on every draw. Use out-of-bag.");
  }
  return outcomes.back();
}

/// For each row, how many draws leave it out, and its mean loss under the fits to those draws.
struct Omissions {
  std::vector<double> counts;
  std::vector<double> means;
  std::vector<double> weights;  ///< 0 for a row that is never omitted.

  Omissions(const Quantity& error, Outcomes outcomes)
      : counts(error.design().rows.count()), means(counts), weights(counts) {
    for (const Index split : error.splits()) {
      const Indices& test = error.design().splits[split].test;
      for (Index entry = 0; entry < std::ssize(test); ++entry) {
        const Index row = test[entry];
        means[row] += (outcomes[split].losses[entry] - means[row]) / ++counts[row];
        weights[row] = error.design().rows.weight(row);
      }
    }
  }
};

/// E1 with its delta-method standard error (Efron and Tibshirani 1997). A cluster influences E1 in two ways: through
/// its own test losses, and through the covariance between its number of copies in a draw and the other rows' losses
/// under that draw. That covariance is estimated from finitely many draws, so its Monte Carlo variance is subtracted.
Spread out_of_bag_spread(const Quantity& error, Outcomes outcomes, const Context& context) {
  if (!error.has_row_losses() || error.splits().size() == 1) return corrected_spread(error, context);
  const Design& design = error.design();
  const Omissions omitted(error, outcomes);
  const Rows counted{.targets = design.rows.targets, .weights = omitted.weights};
  const double value = counted.mean(omitted.means);
  const double total_weight = sum(omitted.weights);
  const Clusters clusters(design.rows);
  const std::vector<double> sizes = clusters.totals(std::vector<double>(design.rows.count(), 1.0));
  const std::vector<double> as_test = clusters.totals(influences(counted, omitted.means, value));

  std::vector<double> influence = as_test;
  double noise = 0;
  for (const Index index : error.splits()) {
    context.throw_if_cancelled();
    const Split& split = design.splits[index];
    double excess = 0;
    for (Index entry = 0; entry < std::ssize(split.test); ++entry) {
      const Index row = split.test[entry];
      excess += omitted.weights[row] / total_weight * (outcomes[index].losses[entry] - omitted.means[row]) /
                omitted.counts[row];
    }
    for (const Index row : split.training_rows(design.rows.count())) {
      influence[clusters.of(row)] += excess / sizes[clusters.of(row)];
    }
    noise += (count_of(sizes) - 1) * square(excess);
  }
  const double variance = std::max(sum_of_squares(influence) - noise, sum_of_squares(as_test));
  return {value, std::sqrt(variance), clusters.degrees()};
}

/// The no-information error: the error over all N^2 pairs of a target and a prediction. The targets are shuffled, and
/// each of their N rotations gives N pairs. Above 2,000 rows only some rotations are used, which is still unbiased.
double no_information_error(const Design& design, const Predictions& predictions, const Context& context) {
  constexpr Index most_pairs = 4'000'000;
  const Index count = design.rows.count();
  Indices partners = first_indices(count);
  Random(context.seed()).shuffle(partners);
  std::vector<double> targets = gather(design.rows.targets, partners);
  std::vector<double> partner_weights = gather(design.rows.weights, partners);
  std::vector<double> pair_weights(partner_weights.size());
  double total = 0;
  double total_weight = 0;
  for (Index left = std::min(count, std::max<Index>(most_pairs / count, 1)); left > 0; --left) {
    context.throw_if_cancelled();
    std::transform(partner_weights.begin(), partner_weights.end(), design.rows.weights.begin(), pair_weights.begin(),
                   std::multiplies());
    const double weight = pair_weights.empty() ? 1 : sum(pair_weights);
    const Rows pairs{.targets = targets,
                     .weights = pair_weights,
                     .class_names = design.rows.class_names,
                     .sides = design.rows.sides};
    total += weight * design.loss.error(pairs, predictions, context);
    total_weight += weight;
    std::rotate(targets.begin(), targets.begin() + 1, targets.end());
    if (!pair_weights.empty()) std::rotate(partner_weights.begin(), partner_weights.begin() + 1, partner_weights.end());
  }
  return total / total_weight;
}

/// What .632+ adds to .632. The gaps say how much worse than the training error E1 and the no-information error are.
double overfitting_correction(double out_of_bag_gap, double no_information_gap) {
  if (!(out_of_bag_gap > 0 && no_information_gap > 0)) return 0;
  const double gap = std::min(out_of_bag_gap, no_information_gap);
  const double rate = gap / no_information_gap;
  return gap * out_of_bag * in_bag * rate / (1 - out_of_bag * rate);
}

}  // namespace

Splits OutOfBag::plan(const Design& design, const Context& context) const {
  return is_bootstrap(design) ? Splits() : plan_draws(design, "the estimator out-of-bag", context);
}

Estimate OutOfBag::estimate(const Design& design, Outcomes outcomes, const Context& context) const {
  const Quantity error(design, outcomes);
  return to_estimate(out_of_bag_spread(error, outcomes, context), error, Estimand::expected_risk, context);
}

Splits Point632::plan(const Design& design, const Context& context) const {
  return with_fit_to_all(plan_draws(design, "the estimator 632", context), design.rows.count());
}

Estimate Point632::estimate(const Design& design, Outcomes outcomes, const Context& context) const {
  const double training_error = fit_to_all(design, outcomes).error;
  const Quantity error(design, outcomes);
  Spread spread = out_of_bag_spread(error, outcomes, context);
  spread.value = out_of_bag * training_error + in_bag * spread.value;
  return to_estimate(spread, error, Estimand::expected_risk, context);
}

Splits Point632Plus::plan(const Design& design, const Context& context) const {
  return with_fit_to_all(plan_draws(design, "the estimator 632+", context), design.rows.count());
}

Estimate Point632Plus::estimate(const Design& design, Outcomes outcomes, const Context& context) const {
  const Outcome& all = fit_to_all(design, outcomes);
  const Quantity error(design, outcomes);
  Spread spread = out_of_bag_spread(error, outcomes, context);
  const double worse = design.loss.has(can::higher_is_better) ? -1 : 1;
  const double no_information = no_information_error(design, all.predictions, context);
  spread.value =
      out_of_bag * all.error + in_bag * spread.value +
      worse * overfitting_correction(worse * (spread.value - all.error), worse * (no_information - all.error));
  return to_estimate(spread, error, Estimand::expected_risk, context);
}

}  // namespace foldwise::estimators
