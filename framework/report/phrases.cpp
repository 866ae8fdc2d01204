#include "report/phrases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "defaults.hpp"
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

/// The steps in the order in which they run: "robust; pca for ridge and knn". A step's models are listed only if it
/// does not apply to them all.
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

}  // namespace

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

}  // namespace foldwise
