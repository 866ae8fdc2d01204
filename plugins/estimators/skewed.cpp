#include "skewed.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "statistics/distributions.hpp"
#include "statistics/moments.hpp"
#include "statistics/resampling.hpp"
#include "statistics/test_set.hpp"

namespace foldwise::estimators {

using namespace statistics;

namespace {

double sum_of_powers(std::span<const double> values, int power) {
  double total = 0;
  for (const double value : values) total += std::pow(value, power);
  return total;
}

/// The skewness of a sum of independent terms, estimated from their centred values.
double skewness_of_sum(std::span<const double> terms) {
  const double squares = sum_of_squares(terms);
  return squares > 0 ? sum_of_powers(terms, 3) / std::pow(squares, 1.5) : 0;
}

/// What the losses of the independent units, which are rows or groups, show about the distribution of their mean.
struct UnitEvidence {
  double standard_error = 0;
  double skewness = 0;                 ///< Of the mean.
  double count = infinity;             ///< The effective sample size.
  double variance_degrees = infinity;  ///< Of the variance estimate; low if a few units dominate it.
};

/// The rows that are tested, and each one's loss averaged over the splits that test it.
std::pair<Indices, std::vector<double>> mean_row_losses(const Quantity& error, std::span<const double> losses) {
  const Indices tested = error.tested_rows();

  std::vector<double> sums(error.design().rows.count());
  std::vector<double> counts(sums.size());
  for (std::size_t entry = 0; entry < tested.size(); ++entry) {
    sums[tested[entry]] += losses[entry];
    ++counts[tested[entry]];
  }
  Indices rows;
  std::vector<double> means;
  for (Index row = 0; row < std::ssize(sums); ++row) {
    if (counts[row] == 0) continue;
    rows.push_back(row);
    means.push_back(sums[row] / counts[row]);
  }
  return {std::move(rows), std::move(means)};
}

/// The jackknife over the units. `values` are the losses divided by `unit`, in the order of Quantity::tested_rows.
UnitEvidence evidence_of_rows(const Quantity& error, std::span<const double> values, double unit) {
  const auto [positions, losses] = mean_row_losses(error, values);
  const TestedRows tested(error.design().rows, positions);
  const std::vector<double> parts =
      tested.clusters().totals(influences(tested.rows(), losses, tested.rows().mean(losses)));
  if (!(sum_of_squares(parts) > 0) || parts.size() < 2) return {.count = tested.effective_count()};

  // Leaving a unit out moves the mean by its influence divided by the share of the weight that remains. The influence
  // alone would understate this for a heavy unit, which pulls the mean towards itself.
  const std::vector<double> weights = tested.clusters().totals(weights_of(tested.rows()));
  const double total_weight = sum(weights);
  std::vector<double> moves(parts.size());
  for (std::size_t index = 0; index < parts.size(); ++index)
    moves[index] = parts[index] / std::max(1 - weights[index] / total_weight, 1e-9);
  const double squares = sum_of_squares(moves);
  return {.standard_error = unit * std::sqrt(squares * (1 - 1 / count_of(moves))),
          .skewness = skewness_of_sum(parts),
          .count = tested.effective_count(),
          // Satterthwaite's approximation, with the fourth powers for the variance of the squares.
          .variance_degrees = 2 * square(squares) / sum_of_powers(moves, 4)};
}

/// For a per-set score, which has no row losses. The skewness comes from the splits' scores, scaled to one repeat.
UnitEvidence evidence_of_splits(const Quantity& error) {
  std::vector<double> values = in_units_of(error.unit(), weighed_split_values(error));
  const double centre = mean(values);
  for (double& value : values) value -= centre;
  const Indices tested = error.tested_rows();
  const double repeats = std::max(1.0, count_of(tested) / static_cast<double>(error.design().rows.count()));
  return {.skewness = skewness_of_sum(values) * std::sqrt(repeats),
          .count = TestedRows(error.design().rows, first_indices(error.design().rows.count())).effective_count()};
}

/// A lower limit on the standard error of a two-class AUC from two to four splits, whose scores can agree by chance. It
/// is that of one test set with all the tested rows. In other cases the limit is 0.
double few_splits_floor(const Quantity& error) {
  const Design& design = error.design();
  const std::size_t splits = error.splits().size();
  if (splits < 2 || splits > 4 || !design.loss.has(can::auc) || design.rows.class_count() != 2) return 0;
  Indices rows = error.tested_rows();
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  const TestedRows tested(design.rows, rows);
  return std::sqrt(auc_variance(error.value(), tested.effective_count_of(1), tested.effective_count_of(0)));
}

/// Hall (1992): the quantile of a studentized mean with that skewness, where a symmetric one has the quantile `z`.
double skewed_quantile(double z, double skewness) {
  if (std::abs(skewness) < 1e-6) return z;
  return 3 / skewness * (std::cbrt(1 + skewness * (z - skewness / 6)) - 1);
}

/// Hall's interval. A loss that is bounded on its good side and varies widely must be skewed, even if a small sample
/// does not show it. So the end on the side of the large losses assumes at least the skewness of a gamma distribution,
/// which is twice the coefficient of variation.
Range skewed_interval(const Spread& spread, const UnitEvidence& evidence, const Quantity& error) {
  const bool higher_is_better = error.design().loss.has(can::higher_is_better);
  const double worse = higher_is_better ? -1 : 1;
  const Range limits = error.range();
  const double above_best = worse * (spread.value - (higher_is_better ? limits.high : limits.low));
  const double seen = worse * evidence.skewness;
  const double of_gamma = above_best > 0 ? std::min(2 * evidence.standard_error / above_best, 1.0) : 0;
  const double critical = critical_value(error.design().level, spread.degrees);
  const auto end = [&](double reach) {
    return std::clamp(spread.value + worse * spread.standard_error * reach, limits.low, limits.high);
  };
  const double good_end = end(std::min(0.0, -skewed_quantile(critical, seen)));
  const double bad_end = end(-skewed_quantile(-critical, std::max(seen, of_gamma)));
  return {std::min(good_end, bad_end), std::max(good_end, bad_end)};
}

/// Raises the standard error and lowers the degrees of freedom to those of the evidence. A proportion is exempt from
/// `variance_degrees`, because Wilson's interval already allows for one that rests on few rows.
Spread widened(Spread spread, const UnitEvidence& evidence, bool is_share) {
  spread.standard_error = std::fmax(spread.standard_error, evidence.standard_error);
  spread.degrees =
      std::max(2.0, std::min({spread.degrees, evidence.count - 1, is_share ? infinity : evidence.variance_degrees}));
  if (is_share && spread.value > 0 && spread.value < 1)
    spread.trials = spread.value * (1 - spread.value) / square(spread.standard_error);
  return spread;
}

bool is_root_mean_square(const LossHandle& loss) {
  return loss.has(can::per_set) && !loss.has(can::higher_is_better) &&
         loss.objective().family == LossObjective::Family::squared;
}

/// The interval for a function of the mean squared error, such as the RMSE. The interval of the mean squared error,
/// relative to its estimate, gives two factors. Scaling the residuals by the root of each and scoring them again gives
/// the two ends, without knowledge of the score's formula.
Range root_mean_square_interval(const Quantity& error, const Spread& of_splits, const Context& context) {
  const TestedRows tested(error);
  const Rows rows = tested.rows();
  const std::vector<double> predicted = error.predictions().front().values;
  std::vector<double> squares(rows.count());
  for (Index row = 0; row < rows.count(); ++row)
    squares[row] = square((rows.targets[row] - predicted[row]) / error.unit());
  const UnitEvidence evidence = evidence_of_rows(error, in_units_of(rows.mean(squares), squares), 1);
  const Spread relative{1, 2 * of_splits.standard_error / of_splits.value, of_splits.degrees};
  const Range factors = skewed_interval(widened(relative, evidence, false), evidence, error);
  const auto score_at = [&](double factor) {
    std::array<PredictionStore, 1> scaled{{{.values = predicted}}};
    for (Index row = 0; row < rows.count(); ++row)
      scaled[0].values[row] = std::lerp(rows.targets[row], predicted[row], std::sqrt(factor));
    return error.score(rows, scaled, context);
  };
  return {std::min(score_at(factors.low), of_splits.value), std::max(score_at(factors.high), of_splits.value)};
}

}  // namespace

Estimate skewed_estimate(const Quantity& error, const Context& context) {
  UnitEvidence evidence = error.has_row_losses()
                              ? evidence_of_rows(error, in_units_of(error.unit(), error.on_rows()), error.unit())
                              : evidence_of_splits(error);
  if (const double floor = std::fmax(rare_class_floor(error), few_splits_floor(error));
      floor > 0 && !is_fixed_by_construction(error))
    evidence.standard_error = floor;
  const Spread spread = widened(corrected_spread(error, context), evidence, error.is_share());
  const Estimate estimate =
      to_estimate(spread, error, error.splits().size() > 1 ? Estimand::expected_risk : Estimand::split_risk, context);
  if (error.is_share() || is_degenerate(spread, error)) return estimate;
  const Range interval = is_root_mean_square(error.design().loss) ? root_mean_square_interval(error, spread, context)
                                                                  : skewed_interval(spread, evidence, error);
  return {estimate.value, estimate.standard_error, interval.low, interval.high, estimate.estimand};
}

}  // namespace foldwise::estimators
