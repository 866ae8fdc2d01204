#include <fmt/core.h>

#include <set>

#include "options/messages.hpp"
#include "study/studies.hpp"
#include "study/tuning/final_fit.hpp"
#include "study/verdict/metrics.hpp"

namespace foldwise {
namespace {

/// A feature may be called "intercept".
NamedNumbers with_distinct_names(NamedNumbers numbers) {
  std::set<std::string> seen;
  for (auto& number : numbers) {
    while (!seen.insert(number.first).second) number.first += '_';
  }
  return numbers;
}

}  // namespace

FitResult run_fit(const SharedCatalog& catalog, const Data& data, const StudyOptions& options) {
  if (options.models.size() != 1)
    throw InvalidInput(
        compose("fit takes exactly one [model]. To choose among several, use compare, which can keep the winner too."));
  const Problem problem(catalog, data, options);
  Diagnostics diagnostics(problem);
  const Study study{problem, diagnostics};
  const Indices rows(problem.own_rows().begin(), problem.own_rows().end());
  const std::vector<Procedure> procedures =
      plan_procedures(study, options.models, needs_of(plan_metrics(study)), rows, std::ssize(rows));
  const Procedure& procedure = procedures.front();
  if (!procedure.model().offers(FW_MODEL_STATE)) {
    throw InvalidInput(
        fmt::format("the model {} cannot be saved, since its plugin has no save and load. Use tune or compare.",
                    procedure.model().name()));
  }
  const Tuner tuner(study, procedures, false);
  warn_of_leaks(study);

  FitResult result;
  result.plan.fits = tuner.describe(rows, result.plan) + 1;
  Engine engine = start_engine(study, {.task_rows = std::ssize(rows), .cells = result.plan.fits});
  if (!options.dry_run) {
    const SharedChoice choice = tuner.choose(engine, {&rows, 1}).front().front();
    const FitCell cell = fit_on_all_rows(study, engine, procedure, *choice, true);
    result.candidate = {procedure.label, choice->setting, choice->text, cell.details->failure};
    if (!cell.failed()) {
      warn_of_edge(study, procedure, choice->setting);
      result.threshold = choice->threshold;
      result.facts = facts_of(problem, cell, std::ssize(rows));
      result.coefficients = with_distinct_names(cell.details->coefficients);
      result.model = saved_model(problem, procedure, *choice, cell);
    }
  }
  finish(study, &engine, result);
  result.plan.shown_as_root = false;
  return result;
}

}  // namespace foldwise
