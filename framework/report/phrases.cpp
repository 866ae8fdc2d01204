#include "report/phrases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "defaults.hpp"
#include "report/roots.hpp"
#include "text/numbers.hpp"
#include "text/spec.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

std::string target_text(const DataInfo& data) {
  if (data.classes.empty()) return "numeric target " + data.target;
  if (data.classes.size() > 6) return counted(std::ssize(data.classes), "class");
  std::string text = "classes";
  for (std::size_t label = 0; label < data.classes.size(); ++label) {
    const std::string& name = data.classes[label];
    text += fmt::format("{} {} {}", label > 0 ? "," : "", parse_number(name) ? in_quotes(name) : name,
                        percent(data.class_shares[label]));
  }
  return data.classes.size() == 2 ? fmt::format("{} (positive: {})", text, data.classes[1]) : text;
}

/// "36 numeric, 43 categorical and 1 text feature"
std::string features_text(const DataInfo& data) {
  const Index numeric = std::ssize(data.features) - data.categorical_features - data.text_features - data.date_features;
  std::vector<std::pair<Index, std::string>> kinds{{numeric, "numeric"},
                                                   {data.categorical_features, "categorical"},
                                                   {data.text_features, "text"},
                                                   {data.date_features, "date"}};
  std::erase_if(kinds, [](const auto& kind) { return kind.first == 0; });
  std::vector<std::string> parts;
  for (const auto& [count, kind] : kinds) {
    parts.push_back(parts.size() + 1 < kinds.size() ? fmt::format("{} {}", count, kind)
                                                    : counted(count, kind + " feature"));
  }
  return listing(parts, "and");
}

std::string data_line(const DataInfo& data) {
  std::string text = counted(data.rows, "row");
  if (data.groups > 0) text += " in " + counted(data.groups, "group");
  if (data.timed) text += fmt::format(" from {} to {}", data.first_time, data.last_time);
  if (data.test_rows > 0) text += " and " + counted(data.test_rows, "test row");
  if (data.weighted) text += ", weighted";
  text += ", " + features_text(data);
  if (data.missing_cells > 0) text += ", " + counted(data.missing_cells, "missing cell");
  return text + "; " + target_text(data);
}

/// "5 x 10-fold" for a spec with `k` and perhaps `repeats` alone; any other spec as it is.
std::string split_text(const std::string& text) {
  const Spec spec = parse_spec(text);
  const std::string folds = spec.values_of("k");
  const std::string repeats = spec.values_of("repeats");
  if (!spec.name.ends_with("fold") || folds.empty() || spec.assignments.size() > (repeats.empty() ? 1U : 2U))
    return text;
  return repeats.empty() ? folds + "-fold" : fmt::format("{} x {}-fold", repeats, folds);
}

std::string plan_line(const PlanInfo& plan) {
  std::string text = plan.split.empty() ? "" : split_text(plan.split) + (plan.stratified ? ", stratified; " : "; ");
  const bool by_error = plan.select == "min" || plan.select == "one-se";
  if (!plan.select.empty() && !by_error) text += fmt::format("chosen by {}; ", plan.select);
  if (!plan.inner.empty() && by_error) {
    text += fmt::format("tuned by {}{}{}; ", split_text(plan.inner), plan.split.empty() ? "" : " inside each",
                        plan.select == "min" ? "" : ", " + plan.select);
  }
  if (!plan.search.empty()) text += "search " + plan.search + "; ";
  if (!plan.effort.empty() && plan.effort != "normal") text += plan.effort + " effort; ";
  return fmt::format("{}loss {}{}; seed {}", text, plan.loss, plan.shown_as_root ? ", shown as RMSE" : "", plan.seed);
}

/// "robust; pca for ridge and knn", in the order in which they run. A step names its models only if some do without it.
std::string steps_line(const PlanInfo& plan) {
  std::vector<std::pair<std::string, std::vector<std::string>>> steps;
  std::size_t models = 0;
  for (const PlanInfo::Model& model : plan.models) {
    models += model.name == defaults::baseline || !model.members.empty() ? 0 : 1;
    auto next = steps.begin();
    for (const std::string& step : model.steps) {
      auto known = std::find_if(next, steps.end(), [&](const auto& one) { return one.first == step; });
      if (known == steps.end()) known = steps.insert(next, {step, {}});
      known->second.push_back(model.name);
      next = known + 1;
    }
  }
  std::string text;
  for (const auto& [step, users] : steps)
    text += (text.empty() ? "" : "; ") + step + (users.size() < models ? " for " + listing(users, "and") : "");
  return text;
}

/// "C=0.01..100@log, by tpe"
std::string search_text(const PlanInfo::Model& model) {
  if (!model.members.empty()) return "weights for " + listing(model.members, "and");
  return model.method.empty() || model.method == defaults::grid_search ? model.search
                                                                       : model.search + ", by " + model.method;
}

Summary dry_run_summary(const StudyResult& result) {
  Summary summary = study_summary("The plan", result);
  TextTable& table = summary.tables.emplace_back(TextTable{{{"model"}, {"settings", true}, {"search"}}});
  for (const PlanInfo::Model& model : result.plan.models)
    table.rows.push_back({model.name, std::to_string(model.settings), search_text(model)});
  if (!result.plan.estimator.empty()) {
    summary.facts.emplace_back(
        "Then", fmt::format("estimator {}{}", result.plan.estimator,
                            result.plan.comparison.empty() ? "" : "; comparison " + result.plan.comparison));
  }
  summary.verdict.push_back(fmt::format("About {}, counting those that share their work, on {} {}.",
                                        counted(result.plan.fits, "fit"), result.run.jobs, result.run.executor));
  summary.verdict.push_back(
      fmt::format("The study would take about {} of memory, and {} on a typical desktop processor. Nothing was run.",
                  byte_text(result.run.memory_bytes),
                  result.run.seconds_expected < 1 ? "less than a second"
                                                  : "roughly " + duration_text(result.run.seconds_expected)));
  return summary;
}

}  // namespace

Rounding::Rounding(double typical, double uncertainty) {
  const double size = std::isfinite(typical) && typical != 0 ? std::abs(typical) : 0.5;
  const double resolution = std::isfinite(uncertainty) && uncertainty > 0 ? std::min(uncertainty, size) : size / 10;
  decimals_ = std::clamp(1 - static_cast<int>(std::floor(std::log10(resolution))), size < 1 ? 3 : -100, 100);
  // However uncertain it is, a typical number keeps three digits.
  decimals_ = std::max(decimals_, std::min(0, 2 - static_cast<int>(std::floor(std::log10(size)))));
  scientific_ = decimals_ > 7;
}

Rounding Rounding::for_measure(const Measure& measure) {
  const auto [nearer, further] =
      std::minmax({measure.value - measure.interval.low, measure.interval.high - measure.value});
  return {measure.value != 0 ? measure.value : measure.interval.high,
          nearer > 0 ? std::max(nearer, further / 30) : further / 2};
}

Rounding Rounding::for_all(const std::vector<double>& values) {
  double smallest = infinity;
  for (const double value : values) smallest = value != 0 ? std::min(smallest, std::abs(value)) : smallest;
  return {smallest, smallest < 1 ? std::max(smallest / 10, std::min(smallest, 1e-3)) : smallest / 100};
}

std::string Rounding::operator()(double value) const {
  if (std::isnan(value)) return {};
  if (scientific_ || std::abs(value) >= 1e15) return fmt::format("{:.3g}", value);
  // A number far below the typical one must not become 0.
  const double step = std::abs(value) < std::pow(10.0, 1 - decimals_) ? 1 : std::pow(10.0, -decimals_);
  const std::string text = with_thousands(decimals_ < 0 ? fmt::format("{:.0f}", std::round(value / step) * step)
                                                        : fmt::format("{:.{}f}", value, decimals_));
  return text.starts_with('-') && text.find_first_not_of("-0.") == std::string::npos ? text.substr(1) : text;
}

std::string Rounding::with_sign(double value) const {
  const std::string text = (*this)(value);
  return text.empty() || text.starts_with('-') ? text : '+' + text;
}

std::string Rounding::operator()(const Interval& interval) const {
  if (std::isnan(interval.low)) return {};
  return (*this)(interval.low) + (interval.low < 0 ? " to " : " - ") + (*this)(interval.high);
}

std::string percent(double share) {
  if (std::isnan(share)) return {};
  const bool extreme = (share > 0 && share < 0.01) || (share > 0.99 && share < 1);
  return (extreme ? short_text(100 * share, share < 0.5 ? 1 : 3) : fmt::format("{:.0f}", 100 * share)) + '%';
}

std::string p_text(double p) {
  return std::isnan(p) ? "" : p < 0.01 ? "<0.01" : fmt::format("{:.{}f}", p, p > 0.04 && p < 0.06 ? 3 : 2);
}

Summary study_summary(std::string title, const StudyResult& result) {
  Summary summary{std::move(title), {{"Data", data_line(result.data)}, {"Plan", plan_line(result.plan)}}};
  if (const std::string steps = steps_line(result.plan); !steps.empty()) summary.facts.emplace_back("Steps", steps);
  return summary;
}

bool is_spatial(const PlanInfo& plan) { return parse_spec(plan.split).name == defaults::spatial_blocks; }

std::string error_word(const PlanInfo& plan) {
  if (plan.shown_as_root || plan.loss == defaults::root_metric) return "RMSE";
  return plan.higher_is_better ? parse_spec(plan.loss).name : "error";
}

std::string measure_phrase(const PlanInfo& plan) {
  const auto is = [&](Capabilities kind) { return (plan.loss_capabilities & kind) != 0; };
  if (error_word(plan) == "RMSE") return "an RMSE";
  if (is(can::zero_one)) return plan.higher_is_better ? "an accuracy" : "an error rate";
  if (is(can::auc)) return "an AUC";
  const std::string name = parse_spec(plan.loss).name;
  return is(can::per_set) || plan.higher_is_better ? fmt::format("a score ({})", name)
                                                   : fmt::format("a mean {} loss", name);
}

std::string loss_label(const PlanInfo& plan) {
  return plan.shown_as_root ? "RMSE" : parse_spec(plan.loss).name + (plan.higher_is_better ? "" : " loss");
}

std::string candidate_name(const CandidateInfo& candidate) {
  return candidate.setting_text.empty() ? candidate.model : candidate.model + ' ' + candidate.setting_text;
}

std::vector<std::string> worked_on(const Description& step) {
  std::vector<std::string> columns;
  for (const auto& [capability, name] : {std::pair{can::on_numbers, "numbers"},
                                         {can::on_categories, "categories"},
                                         {can::on_text, "text"},
                                         {can::on_dates, "dates"},
                                         {can::on_target, "target"}}) {
    if (step.has(capability)) columns.emplace_back(name);
  }
  return columns;
}

std::vector<std::string> capability_names(const Description& description) {
  std::vector<std::string> names;
  for (const auto& [capability, name] : {std::pair{can::regression, "regression"},
                                         {can::binary, "binary"},
                                         {can::multiclass, "multiclass"},
                                         {can::weights, "weights"},
                                         {can::scores, "scores"},
                                         {can::probabilities, "probabilities"},
                                         {can::calibrates, "calibrates"},
                                         {can::per_set, "per_set"},
                                         {can::higher_is_better, "higher_is_better"},
                                         {can::threshold, "threshold"},
                                         {can::groups, "groups"},
                                         {can::times, "times"},
                                         {can::loss_scale, "loss_scale"},
                                         {can::bound, "bound"},
                                         {can::gaussian_noise, "gaussian_noise"},
                                         {can::pool, "pool"},
                                         {can::serial, "serial"},
                                         {can::zero_one, "zero_one"},
                                         {can::squared, "squared"},
                                         {can::auc, "auc"},
                                         {can::gaps, "gaps"},
                                         {can::categories, "categories"},
                                         {can::unscaled, "unscaled"},
                                         {can::new_levels, "new_levels"},
                                         {can::scattered_rows, "scattered_rows"}}) {
    if (description.has(capability)) names.emplace_back(name);
  }
  return names;
}

void TextTable::drop_empty_columns() {
  for (Index column = std::ssize(columns) - 1; column >= 0; --column) {
    if (std::any_of(rows.begin(), rows.end(), [&](const std::vector<Entry>& row) { return !row[column].text.empty(); }))
      continue;
    columns.erase(columns.begin() + column);
    for (std::vector<Entry>& row : rows) row.erase(row.begin() + column);
    if (column < static_cast<Index>(key_columns)) --key_columns;
  }
}

const StudyResult* as_study(const Reportable& result) {
  const auto study = [](const auto* any) -> const StudyResult* {
    if constexpr (std::is_convertible_v<decltype(any), const StudyResult*>) return any;
    return nullptr;
  };
  return std::visit(study, result.result);
}

Summary summary_of(const Reportable& result) {
  if (const StudyResult* study = as_study(result); study != nullptr && study->run.dry_run)
    return dry_run_summary(*study);
  Summary summary = in_shown_units(result, [](const auto& any) { return summarize(any); });
  // What follows an empty line in a failure, such as a traceback, is only for the result itself.
  for (std::vector<std::string>* texts : {&summary.verdict, &summary.footnotes}) {
    for (std::string& text : *texts) text = text.substr(0, text.find("\n\n"));
  }
  return summary;
}

std::vector<std::string> warnings_of(const Reportable& result) {
  const auto warnings = [](const auto* any) -> std::vector<std::string> {
    if constexpr (requires { any->warnings; }) return any->warnings;
    return {};
  };
  return std::visit(warnings, result.result);
}

}  // namespace foldwise
