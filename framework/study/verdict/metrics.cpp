#include "study/verdict/metrics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "defaults.hpp"
#include "registry/guarded_call.hpp"
#include "text/ordering.hpp"

namespace foldwise {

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
  if (scored.is_pooled && std::isfinite(scored.value) && metric.typed)
    study.diagnostics.warn(pooling_warning(metric.name));
  if (scored.is_pooled && !metric.typed && study.problem.data().class_count() > 0) {
    study.diagnostics.note(
        "Some splits do not define the metrics, so those are computed on the pooled predictions. That can make "
        "them look worse.");
  }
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

std::optional<CompareResult::Ranking> ranking_of(const Study& study, const Resampling& resampling,
                                                 std::span<const std::vector<Predictions>> predictions,
                                                 const CompareResult& result) {
  if (!study.problem.loss().has(can::zero_one)) return std::nullopt;
  const std::vector<double> shares = resampling.estimating().all().class_shares();
  const auto rarest = std::min_element(shares.begin(), shares.end());
  const bool is_beaten = !result.beats_baseline || result.beats_baseline->distinct;
  // Among many classes one is nearly always rare, and the mean AUC says little of that one.
  const bool has_rare_class = shares.size() == 2 && defaults::is_rare(*rarest, 2);
  if (shares.empty() || (is_beaten && !has_rare_class)) return std::nullopt;

  const Metric auc{defaults::ranking_metric, study.problem.configure_loss(defaults::ranking_metric), false};
  CompareResult::Ranking ranking{.rare_class = has_rare_class ? rarest - shares.begin() : -1};
  for (std::size_t index = 0; index < result.models.size(); ++index) {
    const ModelResult& model = result.models[index];
    if (!model.failure.empty() || model.name == result.baseline) continue;
    const Measure found =
        measure_metric(study, resampling, auc, resampling.estimating_part<Predictions>(predictions[index]), model.name);
    if (model.name == result.chosen) ranking.chosen_auc = found.value;
    if (is_better(found.value, ranking.auc.value, true))
      std::tie(ranking.model, ranking.auc) = std::pair(model.name, found);
  }
  if (ranking.model.empty() || !(has_rare_class || ranking.auc.interval.low > 0.5)) return std::nullopt;
  return ranking;
}

}  // namespace foldwise
