#include "study/verdict/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "study/verdict/comparisons.hpp"
#include "study/verdict/figures.hpp"
#include "study/verdict/symptoms.hpp"
#include "text/ordering.hpp"

namespace foldwise {
namespace {

/// Fills in the model's estimate and figures, and returns its errors on the comparison's splits. If its loss is
/// undefined, it marks the model as failed and returns nothing.
std::optional<Scored> measure_model(const Study& study, const Resampling& resampling, std::span<const Predictions> all,
                                    ModelResult& model) {
  const Call call(study.problem.services(), study.problem.seed_for("estimate"));
  Scored scored(study.problem.loss(), resampling.estimating(), resampling.estimating_part(all), call);
  if (!std::isfinite(scored.value)) {
    model.failure = fmt::format("on these rows: its {} is undefined", study.problem.loss().name());
    return std::nullopt;
  }
  if (scored.is_pooled) study.diagnostics.warn(pooling_warning(study.problem.loss().name()));
  const Estimate estimate = resampling.estimate(study.problem.loss(), scored, call);
  study.diagnostics.keep_warnings(call, model.name);
  model.error = estimate.value;
  model.standard_error = estimate.standard_error;
  model.interval = {estimate.low, estimate.high};
  model.estimand = estimand_name(estimate.estimand);
  model.split_errors = scored.errors;

  const PredictionStore pooled = resampling.estimating().pool(resampling.estimating_part(all));
  model.confusion = confusion_matrix(resampling.estimating().pooled(), pooled.view());
  if (study.problem.options().details) model.figures = figures_of(resampling.estimating().pooled(), pooled);
  if (&resampling.comparing() == &resampling.estimating()) return scored;
  return Scored(study.problem.loss(), resampling.comparing(), resampling.comparing_part(all), call);
}

std::optional<Measure> error_of_choosing(const Study& study, const Resampling& resampling,
                                         std::span<const Predictions> predictions) {
  if (predictions.empty()) return std::nullopt;
  const Call call(study.problem.services(), study.problem.seed_for("estimate"));
  const Scored scored(study.problem.loss(), resampling.estimating(), resampling.estimating_part(predictions), call);
  const Estimate estimate = resampling.estimate(study.problem.loss(), scored, call);
  return Measure{estimate.value, {estimate.low, estimate.high}};
}

/// The name of the best model. A tie goes to the baseline, and otherwise to the earlier model. If every other model
/// failed, nothing is chosen: the baseline does not win by default.
std::string choose_model(const Problem& problem, const CompareResult& result) {
  const Index best = best_contestant(problem, result);
  const Index baseline = position_of(result, result.baseline);
  const bool has_baseline = baseline >= 0 && result.models[baseline].failure.empty();
  if (best < 0) return has_baseline && result.models.size() == 1 ? result.baseline : "";
  const bool baseline_wins = has_baseline && !is_better(result.models[best].error, result.models[baseline].error,
                                                        problem.loss().has(can::higher_is_better));
  return baseline_wins ? result.baseline : result.models[best].name;
}

/// The effective sample size, (sum w)^2 / sum w^2, over the rows or groups that are tested (Kish 1965).
double effective_units(const Rows& tested) {
  std::unordered_map<Index, double> weights;
  for (Index row = 0; row < tested.count(); ++row)
    weights[tested.groups.empty() ? tested.ids[row] : tested.groups[row]] += tested.weight(row);
  double total = 0;
  for (const auto& [unit, weight] : weights) total += weight;
  double squares = 0;
  for (const auto& [unit, weight] : weights) squares += weight / total * (weight / total);
  return 1 / squares;
}

/// The skewness of the model's mean loss: sum d^3 / (sum d^2)^1.5, where d are the rows' weighted deviations from the
/// mean. It is undefined unless there is one test set and the loss has no upper bound.
double skewness_of(const Problem& problem, const TestSets& tests, const Scored& model) {
  if (tests.count() > 1 || problem.loss().has(can::per_set) || std::isfinite(problem.loss().range().high))
    return undefined;
  const Rows rows = tests.test(0);
  double squares = 0;
  double cubes = 0;
  for (Index row = 0; row < rows.count(); ++row) {
    const double part = rows.weight(row) / rows.weight(0) * (model.losses[row] / model.value - 1);
    squares += part * part;
    cubes += part * part * part;
  }
  return cubes / std::pow(squares, 1.5);
}

}  // namespace

void reach_verdict(const Study& study, const Resampling& resampling, std::span<const Metric> metrics,
                   const HeldOutPredictions& predictions, CompareResult& result) {
  ModelScores scored(result.models.size());
  study.for_each(std::ssize(result.models), [&](Index index) {
    ModelResult& model = result.models[index];
    const std::span<const Predictions> all = predictions.of_models[index];
    if (model.failure.empty()) scored[index] = measure_model(study, resampling, all, model);
    model.metrics.resize(metrics.size());
    study.for_each(std::ssize(metrics), [&](Index metric) {
      model.metrics[metric].first = metrics[metric].name;
      if (scored[index])
        model.metrics[metric].second =
            measure_metric(study, resampling, metrics[metric], resampling.estimating_part(all), model.name);
    });
  });
  compare_pairs(study, resampling, scored, result);
  result.chosen = choose_model(study.problem, result);
  result.effective_units = effective_units(resampling.estimating().pooled());
  if (!result.chosen.empty()) {
    result.selection = error_of_choosing(study, resampling, predictions.of_choosing);
    result.beats_baseline = test_against_baseline(study, resampling, scored, predictions.of_choosing, result);
    result.best_set = best_set(study.problem, scored, result);
    result.ranking = ranking_of(study, resampling, predictions.of_models, result);
    const Index chosen = position_of(result, result.chosen);
    result.skewness = skewness_of(study.problem, resampling.comparing(), *scored[chosen]);
    warn_of_symptoms(study, resampling, resampling.estimating_part<Predictions>(predictions.of_models[chosen]),
                     result.models[chosen]);
  }
  if (study.problem.options().details)
    result.held_out = held_out_rows(study.problem.data(), resampling.rows(), resampling.estimating().splits());
}

}  // namespace foldwise
