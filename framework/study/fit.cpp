#include <fmt/core.h>

#include "options/messages.hpp"
#include "study/coefficients.hpp"
#include "study/fit_validation.hpp"
#include "study/studies.hpp"
#include "study/tuning/blending.hpp"
#include "study/tuning/final_fit.hpp"
#include "study/tuning/line_up.hpp"
#include "study/tuning/planning.hpp"
#include "study/tuning/workload.hpp"
#include "study/verdict/metrics.hpp"

namespace foldwise {
namespace {

void require_one_model(const Problem& problem) {
  const std::vector<std::string>& specs = problem.options().models;
  const auto is_blend = [&](const std::string& spec) { return names_blend(problem, spec); };
  if (specs.size() == 1 || std::ranges::count_if(specs, is_blend) == 1) return;
  throw InvalidInput(
      compose("fit takes exactly one [model], as in [model {}], or blend and the models that it is to mix. To choose "
              "among several, use compare, which can keep the winner too.",
              problem.data().class_count() > 0 ? "logistic" : "ridge"));
}

void note_changed_target(const Study& study, const Procedure& procedure, const FitResult& result) {
  for (const StepUse& step : procedure.steps.uses) {
    if (!step.component->has(can::on_target) || result.coefficients.empty()) continue;
    study.diagnostics.note(fmt::format(
        "The coefficients are for the target as {} leaves it. Predictions and errors are in the target's own units.",
        step.label));
  }
}

void describe_members(const Study& study, const Procedure& blend, const Choice& choice, FitResult& result) {
  result.members = weights_by_label(blend, choice);
  for (const Choice::Member& member : choice.members) {
    const Procedure& own = blend.members[member.position];
    result.member_settings.push_back({own.label, member.choice->setting, member.choice->text});
    warn_of_edge(study, own, member.choice->setting);
  }
}

}  // namespace

FitResult run_fit(const SharedCatalog& catalog, const Data& data, const StudyOptions& options) {
  const Problem problem(catalog, data, options);
  require_one_model(problem);
  Diagnostics diagnostics(problem);
  const Study study{problem, diagnostics};
  const Indices rows(problem.own_rows().begin(), problem.own_rows().end());
  std::vector<Procedure> procedures = plan_procedures(study, {.specs = options.models,
                                                              .rows = rows,
                                                              .smallest_training = std::ssize(rows),
                                                              .metric_needs = needs_of(plan_metrics(study))});
  // Any others are the members of a blend.
  if (options.models.size() > 1) std::erase_if(procedures, [](const Procedure& one) { return !one.is_blend(); });
  const Procedure& procedure = procedures.front();
  if (const Component* unsavable = procedure.unsavable()) {
    throw InvalidInput(
        fmt::format("the {} {} cannot be saved, since its plugin has no save and load. Use tune or compare.",
                    unsavable->kind(), unsavable->name()));
  }
  const Tuner tuner(study, procedures, false);
  warn_of_leaks(study);

  FitResult result;
  const Split no_test_rows{};
  Cost cost = tuner.describe(rows, result.plan);
  cost += tuner.cost_of_fits(rows, {&no_test_rows, 1});
  std::optional<FitValidation> validation;
  if (options.intervals) cost += validation.emplace(study, tuner).cost();
  result.plan.fits = cost.fits;
  Engine engine =
      start_engine(study, validation ? validation->workload(cost) : workload_of(procedures, std::ssize(rows), cost));
  if (!options.dry_run) {
    const SharedChoice choice = tuner.choose(engine, {&rows, 1}).front().front();
    const TrainingRecord record = validation && choice->failure.empty() ? validation->run(engine) : TrainingRecord();
    const auto [cell, model] = fit_on_all_rows(study, engine, procedure, *choice, true, record);
    result.candidate = {procedure.label, choice->setting, choice->text, cell.details->failure};
    if (!cell.failed()) {
      warn_of_edge(study, procedure, choice->setting);
      result.threshold = choice->threshold;
      result.facts = facts_of(problem, cell, std::ssize(rows));
      describe_coefficients(problem, procedure, *cell.details, result);
      note_changed_target(study, procedure, result);
      result.model = model;
      describe_members(study, procedure, *choice, result);
    }
  }
  finish(study, &engine, result);
  result.plan.shown_as_root = false;
  return result;
}

}  // namespace foldwise
