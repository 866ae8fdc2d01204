#include "study/verdict/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "defaults.hpp"
#include "registry/guarded_call.hpp"
#include "study/verdict/figures.hpp"
#include "text/ordering.hpp"

namespace foldwise {
namespace {

using Verdicts = std::vector<std::optional<Scored>>;

Measure measure_metric(const Study& study, const Resampling& resampling, const Metric& metric,
                       std::span<const Predictions> predictions, const std::string& model) {
  const Outputs needs = needs_of(metric.loss.component());
  if ((needs.scores && predictions[0].scores.empty()) ||
      (needs.probabilities && predictions[0].probabilities.empty())) {
    if (metric.typed)
      study.diagnostics.warn(fmt::format("{} needs {}, which are not to be had", metric.name,
                                         needs.probabilities ? "probabilities" : "scores"),
                             model);
    return {};
  }
  const LossHandle loss = as_loss(metric.loss);
  const Call call(study.problem.services(), study.problem.seed_for("estimate"));
  const Scored scored(loss, resampling.estimating(), predictions, call);
  if (scored.is_pooled && std::isfinite(scored.value)) study.diagnostics.warn(pooling_warning(metric.name));
  if (metric.typed && !std::isfinite(scored.value))
    study.diagnostics.warn(fmt::format("the metric {} is undefined on these rows, so it has no value", metric.name),
                           model);
  try {
    const Estimate estimate = resampling.estimate(loss, scored, call);
    return {estimate.value, {estimate.low, estimate.high}};
  } catch (const InvalidInput&) {
    return {scored.value};
  } catch (const Breach& breach) {
    study.diagnostics.warn(fmt::format("{} has no interval, since {}", metric.name, breach.what()), model);
    return {scored.value};
  }
}

/// Returns the model's errors on the comparison's splits, unless it proves to have none.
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

void compare_pairs(const Study& study, const Resampling& resampling, const Verdicts& scored, CompareResult& result) {
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (std::size_t a = 0; a < scored.size(); ++a) {
    for (std::size_t b = a + 1; b < scored.size(); ++b) pairs.emplace_back(a, b);
  }
  result.comparisons.resize(pairs.size());
  std::vector<double> p(pairs.size(), undefined);
  study.for_each(std::ssize(pairs), [&](Index index) {
    const auto [a, b] = pairs[index];
    PairResult& pair = result.comparisons[index] = {result.models[a].name, result.models[b].name};
    if (!scored[a] || !scored[b]) return;
    const Call call(study.problem.services(), study.problem.seed_for("compare"));
    Difference found = resampling.compare(*scored[a], *scored[b], call);
    study.diagnostics.keep_warnings(call, pair.a + " against " + pair.b);
    const bool has_own_rule = found.distinct || !std::isnan(found.low) || !found.extras.empty();
    pair = {pair.a,    pair.b,       found.value,    {found.low, found.high}, p[index] = found.p,
            undefined, has_own_rule, found.distinct, std::move(found.extras)};
  });
  const std::vector<double> adjusted = holm_adjusted(p);
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    PairResult& pair = result.comparisons[index];
    if (std::isnan(pair.p_adjusted = adjusted[index])) continue;
    pair.tested = true;
    pair.distinct = pair.p_adjusted < 1 - study.problem.options().level;
  }
}

/// A tie goes to the baseline, and otherwise to the earlier model.
std::string choose_model(const Problem& problem, const CompareResult& result) {
  const bool higher = problem.loss().has(can::higher_is_better);
  const ModelResult* best = nullptr;
  for (const ModelResult& model : result.models) {
    if (!model.failure.empty()) continue;
    if (model.name == result.baseline && best == nullptr && result.models.size() > 1) break;
    if (best == nullptr || (model.name == result.baseline ? !is_better(best->error, model.error, higher)
                                                          : is_better(model.error, best->error, higher)))
      best = &model;
  }
  return best == nullptr ? "" : best->name;
}

}  // namespace

std::vector<Metric> plan_metrics(const Study& study) {
  const bool typed = !study.problem.options().metrics.empty();
  const std::vector<double> shares = study.problem.data().first_rows(study.problem.data().own_rows).class_shares();
  std::vector<std::string> specs =
      defaults::metrics(study.problem.data().row_count(), std::ssize(shares),
                        shares.empty() ? 1 : *std::min_element(shares.begin(), shares.end()));
  std::erase(specs, study.problem.loss().name());
  if (typed) specs = study.problem.options().metrics;

  std::vector<Metric> metrics;
  for (const std::string& spec : specs) {
    const Metric metric{name_among(spec, specs), study.problem.configure_loss(spec), typed};
    study.diagnostics.record_use(metric.loss.component());
    if (std::none_of(metrics.begin(), metrics.end(),
                     [&](const Metric& earlier) { return earlier.name == metric.name; }))
      metrics.push_back(metric);
  }
  return metrics;
}

Outputs needs_of(std::span<const Metric> metrics) {
  Outputs needs;
  for (const Metric& metric : metrics) needs.probabilities |= metric.loss.component().has(can::probabilities);
  return needs;
}

void reach_verdict(const Study& study, const Resampling& resampling, std::span<const Metric> metrics,
                   std::span<const std::vector<Predictions>> predictions, CompareResult& result) {
  Verdicts scored(result.models.size());
  study.for_each(std::ssize(result.models), [&](Index index) {
    ModelResult& model = result.models[index];
    const std::span<const Predictions> all = predictions[index];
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
  if (study.problem.options().details)
    result.held_out = held_out_rows(study.problem.data(), resampling.rows(), resampling.estimating().splits());
}

std::vector<double> holm_adjusted(std::span<const double> p) {
  Indices order = first_indices(std::ssize(p));
  std::erase_if(order, [&](Index index) { return std::isnan(p[index]); });
  std::sort(order.begin(), order.end(), [&](Index a, Index b) { return p[a] < p[b]; });
  std::vector<double> adjusted(p.size(), undefined);
  double largest = 0;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    largest = std::max(largest, static_cast<double>(order.size() - rank) * p[order[rank]]);
    adjusted[order[rank]] = std::min(1.0, largest);
  }
  return adjusted;
}

}  // namespace foldwise
