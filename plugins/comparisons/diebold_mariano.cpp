#include "diebold_mariano.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "statistics/moments.hpp"
#include "statistics/plans.hpp"
#include "statistics/test_set.hpp"

namespace foldwise::comparisons {

using namespace statistics;

namespace {

/// A factor on the variance. The batches show how the given forecasts vary over time, but not how the fits vary with
/// the training rows. Without the factor, equally good learners were called different in up to 8% of simulated series.
constexpr double allowance_for_fitting = 1.5;

/// For each tested row, its batch. N rows with T distinct times make 1 + min(N^(1/3), T^(1/2)) batches, but at least 5
/// and at most 20. Rows that have no times, or only one, are taken in their order.
Indices batches_of(const Rows& all, std::span<const Index> tested) {
  std::vector<double> times = gather(all.times, tested);
  if (std::adjacent_find(times.begin(), times.end(), std::not_equal_to()) == times.end())
    times.assign(tested.begin(), tested.end());
  std::vector<double> steps = times;
  std::sort(steps.begin(), steps.end());
  steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
  const auto wanted = static_cast<Index>(1 + std::min(std::cbrt(count_of(times)), std::sqrt(count_of(steps))));
  const Index count = std::min<Index>(std::ssize(steps), std::clamp<Index>(wanted, 5, 20));
  Indices batches;
  for (const double time : times)
    batches.push_back((std::lower_bound(steps.begin(), steps.end(), time) - steps.begin()) * count / std::ssize(steps));
  return batches;
}

/// The delete-one-batch jackknife, which also works for per-set scores. For a mean loss and B batches of equal size,
/// the jackknife variance is the variance of the batch means divided by B.
Spread batch_spread(const Quantity& difference, const TestedRows& tested, const Context& context) {
  const Indices batches = batches_of(difference.design().rows, difference.tested_rows());
  const std::vector<PredictionStore> models = difference.predictions();
  std::vector<double> values;
  for (Index batch = 0, last = *std::max_element(batches.begin(), batches.end()); batch <= last && last > 0; ++batch) {
    context.throw_if_cancelled();
    Indices rest = first_indices(std::ssize(batches));
    std::erase_if(rest, [&](Index entry) { return batches[entry] == batch; });
    const std::array parts{PredictionStore::subset(models[0].view(), rest),
                           PredictionStore::subset(models[1].view(), rest)};
    values.push_back(difference.score(RowSubset(tested.rows(), rest).view(), parts, context) / difference.unit());
  }
  const double count = count_of(values);
  const double variance = allowance_for_fitting * square(count - 1) / count * sample_variance(values);
  return {difference.value(), difference.unit() * std::sqrt(variance), count - 1};
}

}  // namespace

Description DieboldMariano::describe() {
  return {.name = "diebold-mariano",
          .summary = "Compares two forecasts, allowing for autocorrelated errors",
          .details =
              "The tested rows are cut into B batches of consecutive times, from 5 to 20 by their number. The mean "
              "difference over its jackknife standard error is Student's t on B - 1 degrees of freedom (Diebold and "
              "Mariano 1995). The variance is multiplied by 1.5, since the fits are a matter of chance too."};
}

Splits DieboldMariano::plan(const Design& design, const Context& /*context*/) const {
  if (is_forward_in_time(design) || design.splits.size() == 1) return {};
  throw InvalidInput(
      "it compares forecasts, so it needs the rows' order in time. Pass --time, or --split timeseries if the file "
      "is in that order.");
}

Difference DieboldMariano::compare(const Design& design, Outcomes a, Outcomes b, const Context& context) const {
  const Quantity difference(design, a, b);
  const TestedRows tested(difference);
  Spread spread = batch_spread(difference, tested, context);
  if (!design.rows.groups.empty() && difference.has_row_losses()) {
    // Batches that share a group are not independent. Use the cluster-robust standard error if that is larger.
    const Spread of_groups = row_spread(difference, tested);
    if (of_groups.standard_error > spread.standard_error)
      spread = {spread.value, of_groups.standard_error, std::min(spread.degrees, of_groups.degrees)};
  }
  return to_difference(spread, difference, context);
}

}  // namespace foldwise::comparisons
