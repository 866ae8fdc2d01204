#include "test_set.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <foldwise/random.hpp>

#include "moments.hpp"

namespace foldwise::statistics {
namespace {

/// The effective sample size of a proportion, p (1 - p) / variance (Korn and Graubard 1998), capped at Kish's effective
/// size of the weights. Without weights and groups it is the number of rows.
double effective_trials(const Spread& spread, const TestedRows& tested) {
  const auto clusters = static_cast<double>(tested.clusters().count());
  const double plug_in_variance = square(spread.standard_error) * (clusters - 1) / clusters;
  const std::vector<double> weights = weights_of(tested.rows());
  return std::min(spread.value * (1 - spread.value) / plug_in_variance, square(sum(weights)) / sum_of_squares(weights));
}

/// DeLong's placement values. For a positive row, the weighted share of the negative rows that score lower. For a
/// negative row, the share of the positive rows that score higher. Ties count half.
std::vector<double> placements(const Rows& rows, std::span<const double> scores) {
  std::vector<std::pair<double, Index>> order(rows.count());
  std::array<double, 2> totals{};
  for (Index row = 0; row < rows.count(); ++row) {
    order[row] = {scores[row], row};
    totals[rows.label(row)] += rows.weight(row);
  }
  std::sort(order.begin(), order.end());
  std::vector<double> shares(rows.count());
  std::array<double, 2> below{};
  for (auto first = order.begin(); first != order.end();) {
    const auto end = std::find_if(first + 1, order.end(), [&](const auto& next) { return next.first != first->first; });
    std::array<double, 2> tied{};
    for (auto entry = first; entry != end; ++entry) tied[rows.label(entry->second)] += rows.weight(entry->second);
    const std::array<double, 2> placement{1 - (below[1] + tied[1] / 2) / totals[1],
                                          (below[0] + tied[0] / 2) / totals[0]};
    for (; first != end; ++first) shares[first->second] = placement[rows.label(first->second)];
    below = {below[0] + tied[0], below[1] + tied[1]};
  }
  return shares;
}

}  // namespace

Spread row_spread(const Quantity& quantity, const TestedRows& tested) {
  const std::vector<double> values = quantity.on_rows();
  const double value = tested.rows().mean(values);
  const double variance =
      tested.clusters().variance(in_units_of(quantity.unit(), influences(tested.rows(), values, value)));
  return {value, quantity.unit() * std::sqrt(variance), tested.clusters().degrees()};
}

Spread delong_spread(const Quantity& quantity, const TestedRows& tested) {
  const Rows rows = tested.rows();
  const std::vector<PredictionStore> models = quantity.predictions();
  std::vector<double> values = placements(rows, models[0].scores);
  if (models.size() > 1) {
    const std::vector<double> second = placements(rows, models[1].scores);
    std::transform(values.begin(), values.end(), second.begin(), values.begin(), std::minus());
  }
  // The placements of either class average to the AUC.
  Spread spread{.degrees = tested.clusters().degrees()};
  std::vector<double> influence(rows.count());
  for (const Index label : {0, 1}) {
    const std::vector<double> weights = class_weights(rows, label, 1, 0);
    const Rows one_class{.targets = rows.targets, .weights = weights};
    const std::vector<double> held = tested.clusters().totals(weights);
    const auto holders = static_cast<double>(std::count_if(held.begin(), held.end(), [](double w) { return w > 0; }));
    const double correction = holders > 1 ? std::sqrt(holders / (holders - 1)) : undefined;
    spread.value = one_class.mean(values);
    const std::vector<double> part = influences(one_class, values, spread.value);
    for (Index row = 0; row < rows.count(); ++row) influence[row] += correction * part[row];
  }
  spread.standard_error = std::sqrt(sum_of_squares(tested.clusters().totals(influence)));
  return spread;
}

double auc_variance(double auc, double positives, double negatives) {
  const double overlap = (1 - auc) / (2 - auc) + auc / (1 + auc);
  return auc * (1 - auc) * (1 + ((positives + negatives) / 2 - 1) * overlap) / (positives * negatives);
}

Spread bootstrap_spread(const Quantity& quantity, const TestedRows& tested, const Context& context) {
  // A large test set is resampled m out of n, and the variance scaled by m / n, which bounds the work.
  constexpr Index most_rows = 10'000;
  constexpr Index most_rows_in_all = 3'000'000;
  const Rows rows = tested.rows();
  const std::vector<PredictionStore> models = quantity.predictions();
  const std::vector<Indices> members = tested.clusters().members();
  const Index clusters = std::ssize(members);
  const Index drawn = std::min(clusters, std::max<Index>(30, clusters * most_rows / rows.count()));
  const Index resamples = std::clamp<Index>(most_rows_in_all / (drawn * rows.count() / clusters), 200, 1000);

  Random random(context.seed());
  std::vector<double> scores;
  Indices sample;
  for (Index resample = 0; resample < resamples; ++resample) {
    context.throw_if_cancelled();
    sample.clear();
    for (Index draw = 0; draw < drawn; ++draw) {
      for (const Index row : members[random.below(clusters)]) sample.push_back(row);
    }
    std::vector<PredictionStore> resampled(models.size());
    std::transform(models.begin(), models.end(), resampled.begin(),
                   [&](const PredictionStore& model) { return PredictionStore::subset(model.view(), sample); });
    const double score = quantity.score(RowSubset(rows, sample).view(), resampled, context);
    if (std::isfinite(score)) scores.push_back(score);
  }
  Spread spread{.value = quantity.score(rows, models, context), .degrees = static_cast<double>(clusters - 1)};
  if (clusters > 1 && 2 * std::ssize(scores) > resamples) {
    spread.standard_error = std::sqrt(sample_variance(scores) * static_cast<double>(drawn) / spread.degrees);
  }
  return spread;
}

Spread test_set_spread(const Quantity& quantity, const Context& context) {
  const TestedRows tested(quantity);
  const Design& design = quantity.design();
  if (quantity.has_row_losses()) {
    Spread spread = row_spread(quantity, tested);
    if (design.loss.has(can::zero_one) && !quantity.is_difference()) spread.trials = effective_trials(spread, tested);
    return spread;
  }
  // DeLong's formula reads the scores, which a model gives only to a loss that asks for them.
  if (design.loss.has(can::auc | can::scores) && design.rows.class_count() == 2) return delong_spread(quantity, tested);
  Spread spread = bootstrap_spread(quantity, tested, context);
  const double unit_variance = spread.value * (1 - spread.value);
  if (quantity.range().low == 0 && quantity.range().high == 1 && unit_variance > 0) {
    spread.trials = unit_variance / square(spread.standard_error);
  }
  return spread;
}

}  // namespace foldwise::statistics
