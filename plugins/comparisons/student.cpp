#include "student.hpp"

#include <algorithm>
#include <cmath>

#include "statistics/distributions.hpp"
#include "statistics/moments.hpp"
#include "statistics/plans.hpp"
#include "statistics/resampling.hpp"

namespace foldwise::comparisons {

using namespace statistics;

namespace {

/// The standard deviation of the quantity from one run of folds to the next; 0 unless there are several runs.
double deviation_between_repeats(const Quantity& quantity) {
  const Index folds = fold_count(quantity.design());
  const std::vector<double> values = in_units_of(quantity.unit(), weighed_split_values(quantity));
  if (folds == 0 || std::ssize(values) < 2 * folds) return 0;
  std::vector<double> means;
  for (Index first = 0; first < std::ssize(values); first += folds)
    means.push_back(mean(std::span(values).subspan(first, folds)));
  return quantity.unit() * std::sqrt(sample_variance(means));
}

}  // namespace

Description CorrectedT::describe() {
  return {.name = "corrected-t",
          .summary = "The corrected resampled t test",
          .details =
              "t = mean(d) / sqrt((1 / J + n_test / n_train) var(d)) on J - 1 degrees of freedom, d the differences "
              "on J splits (Nadeau and Bengio 2003; Bouckaert and Frank 2004). On stratified splits the variance "
              "that comes from the class shares is added.",
          .revision = 2};
}

Splits CorrectedT::plan(const Design& design, const Context& context) const {
  return plan_resampling(design, "the comparison corrected-t", context);
}

Difference CorrectedT::compare(const Design& design, Outcomes a, Outcomes b, const Context& context) const {
  const Quantity difference(design, a, b);
  return to_difference(corrected_spread(difference, context), difference, context);
}

Description RobustT::describe() {
  return {.name = "robust-t",
          .summary = "The corrected t test, widened for learners whose fits are unstable",
          .details =
              "As corrected-t, but on repeated folds it adds the variance between the repeats' mean differences "
              "to the squared standard error. Under a per-set score, a class of P < 30 rows keeps the standard error "
              "above 1 / P - 1 / 30."};
}

Splits RobustT::plan(const Design& design, const Context& context) const {
  return plan_resampling(design, "the comparison robust-t", context);
}

Difference RobustT::compare(const Design& design, Outcomes a, Outcomes b, const Context& context) const {
  const Quantity difference(design, a, b);
  Spread spread = corrected_spread(difference, context);
  spread.standard_error =
      std::max(std::hypot(spread.standard_error, deviation_between_repeats(difference)), rare_class_floor(difference));
  return to_difference(spread, difference, context);
}

Description PairedT::describe() {
  return {.name = "paired-t",
          .summary = "The plain paired t test, on one test set or one run of folds",
          .details =
              "t = mean(d) / (sd(d) / sqrt(n)) on n - 1 degrees of freedom. On one test set d is the rows' "
              "differences, with weights and groups allowed for, and a per-set score gets its standard error from a "
              "paired bootstrap. On folds it rejects too often, as their training sets overlap.",
          .revision = 2};
}

Splits PairedT::plan(const Design& design, const Context& context) const {
  return plan_one_run(design, "the comparison paired-t", 1, context);
}

Difference PairedT::compare(const Design& design, Outcomes a, Outcomes b, const Context& context) const {
  const Quantity difference(design, a, b);
  Spread spread = naive_spread(difference, context);
  if (std::isinf(spread.degrees)) spread.degrees = static_cast<double>(design.splits.front().test.size() - 1);
  return to_difference(spread, difference, context);
}

Description BayesianT::describe() {
  return {.name = "bayes-t",
          .summary = "The Bayesian correlated t, with a region of practical equivalence",
          .details =
              "The posterior of a - b is Student's, with the location and scale of corrected-t (Corani and Benavoli "
              "2015). Gives its mass below, within and above [-rope, rope], a credible interval and no p. The models "
              "are distinct if the mass on one side exceeds the level.",
          .revision = 2,
          .parameters = {{.name = "rope",
                          .summary = "The largest difference that does not matter, in the loss's units",
                          .range = at_least(0),
                          .default_value = "0.01"}}};
}

Splits BayesianT::plan(const Design& design, const Context& context) const {
  return plan_resampling(design, "the comparison bayes-t", context);
}

Difference BayesianT::compare(const Design& design, Outcomes a, Outcomes b, const Context& context) const {
  const Quantity difference(design, a, b);
  const Spread spread = corrected_spread(difference, context);
  Difference result = to_difference(spread, difference, context);
  const bool significant = result.p < 1 - design.level;
  result.p = undefined;
  if (is_degenerate(spread, difference)) {
    result.distinct = significant && std::abs(spread.value) > rope_;
    if (difference.is_negligible(spread.value)) result.extras = {{"below", 0}, {"within", 1}, {"above", 0}};
    return result;
  }
  const double below = student_below((-rope_ - spread.value) / spread.standard_error, spread.degrees);
  const double above = student_below((spread.value - rope_) / spread.standard_error, spread.degrees);
  result.distinct = std::max(below, above) > design.level;
  result.extras = {{"below", below}, {"within", std::max(1 - below - above, 0.0)}, {"above", above}};
  return result;
}

}  // namespace foldwise::comparisons
