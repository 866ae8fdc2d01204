#include "study/tuning/procedure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "defaults.hpp"
#include "pipeline/folds.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// "1,4,16", "0.01..1000 (11)" or "0.01..100@log"
std::string values_text(const Axis& axis) {
  const std::vector<Value>& values = axis.values;
  const auto shown = [](const Value& value) {
    return std::isnan(value.number) ? value.text : short_text(value.number);
  };
  std::string text = shown(values.front());
  if (axis.is_range) return fmt::format("{}..{}@{}", text, shown(values.back()), axis.logarithmic ? "log" : "any");
  if (values.size() > 4) return fmt::format("{}..{} ({})", text, shown(values.back()), values.size());
  for (std::size_t index = 1; index < values.size(); ++index) text += ',' + shown(values[index]);
  return text;
}

}  // namespace

bool Procedure::learns_from_features() const { return !is_blend() && model().name() != defaults::baseline; }

bool Procedure::has_guest() const {
  return model().guest() != nullptr || std::ranges::any_of(members, &Procedure::has_guest);
}

std::vector<const Component*> Procedure::components() const {
  std::vector<const Component*> all{&model()};
  for (const StepUse& step : steps.uses) all.push_back(step.component);
  return all;
}

const Component* Procedure::unsavable() const {
  for (const Procedure& member : members) {
    if (const Component* one = member.unsavable()) return one;
  }
  if (is_blend()) return nullptr;
  for (const Component* one : components()) {
    if (!one->offers(one == &model() ? FW_MODEL_STATE : FW_STEP_STATE)) return one;
  }
  return nullptr;
}

SearchJob Procedure::exhaustive_job(const Grid& among, std::span<const Index> rows,
                                    std::span<const Split* const> splits, Request request) const {
  return {exhaustive_search(among.settings, std::ssize(splits)), task({}, rows, splits, request), label};
}

void make_best_constant(const Study& study, Procedure& baseline, bool outer_splits_take_turns) {
  baseline.grid.settings = {
      study.problem.catalog()->configure("model", defaults::best_constant, Call(study.problem.services())).setting()};
  // The constant is already the best label, so it needs neither a threshold nor a decision rule.
  baseline.tunes_threshold = baseline.for_loss.decides = baseline.for_report.decides = false;
  baseline.fits_once = true;
  baseline.for_report.fits_once = outer_splits_take_turns;
}

void note_lost_shortcuts(const Study& study, std::span<const Procedure> procedures) {
  const std::string obstacle = study.problem.options().shortcuts ? obstacle_to_folds(study.problem.data()) : "";
  std::vector<std::string> labels;
  for (const Procedure& procedure : procedures) {
    if (intake_of(procedure.model().description()).any() || !procedure.steps.uses.empty()) continue;
    if (procedure.model().offers(FW_MODEL_FOLDS) && !merges_columns(procedure.model()))
      labels.push_back(procedure.label);
  }
  if (obstacle.empty() || labels.empty()) return;
  study.diagnostics.note(fmt::format(
      "The shortcut that fits many splits at once may not serve them all for {}, because {}. This costs only time.",
      listing(labels, "and"), obstacle));
}

TaskRunner on_engine(const Study& study, Engine& engine) {
  return [&study, &engine](std::span<const Task> tasks, std::span<const std::string> labels) {
    return run_tasks(study, engine, tasks, labels);
  };
}

PlanInfo::Model Procedure::info(const Grid& sized, Index candidates) const {
  // With a range, the search draws from all the values of the entries, in any combination.
  const bool keeps_entries = sized.entries > 1 && !sized.has_range();
  std::string text;
  for (const Axis& axis : sized.axes) {
    if ((axis.by_entry && keeps_entries) || !axis.is_worth_showing() || !sized.uses(axis)) continue;
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", axis.parameter->name, values_text(axis));
  }
  if (keeps_entries) text += fmt::format("{}a portfolio of {}", text.empty() ? "" : " in ", sized.entries);
  PlanInfo::Model info{.name = label, .search = text, .settings = candidates, .method = search ? search->spec : ""};
  std::ranges::transform(members, std::back_inserter(info.members), &Procedure::label);
  std::ranges::transform(steps.uses, std::back_inserter(info.steps), step_text);
  return info;
}

}  // namespace foldwise
