// What the Tuner tells a study's plan before anything is fitted.
#include "options/messages.hpp"
#include "study/tuning/previews.hpp"
#include "study/tuning/searching.hpp"
#include "study/tuning/tuner_work.hpp"
#include "text/words.hpp"

namespace foldwise {

Cost Tuner::cost_of(const Work& work) const {
  const Problem& problem = study_.problem;
  const Procedure& procedure = *work.procedure;
  Cost cost;
  if (rule_.criterion && work.grid.settings.size() > 1) {
    const Split whole = resubstitution(std::ssize(*work.rows));
    const Split* splits = &whole;
    cost += cost_of_search(problem, procedure, work.grid,
                           procedure.task({}, *work.rows, {&splits, 1}, facts_request(procedure)));
  }
  if (work.own) {
    const Task task = work.task_on(*work.own, work.searches_on_shared);
    cost += rule_.criterion ? cost_of_choice(problem, work.grid, task)
                            : cost_of_search(problem, procedure, work.grid, task);
  }
  if (work.needs_fits_on_shared()) cost += cost_of_choice(problem, work.grid, work.task_on(*work.shared, true));
  return cost;
}

Cost Tuner::describe(std::span<const Index> rows, PlanInfo& plan) const {
  const Indices training(rows.begin(), rows.end());
  std::vector<Work> works = prepare(training);
  std::vector<Work*> pointers;
  for (Work& work : works) pointers.push_back(&work);
  find_grids(pointers, while_planning(study_.problem));
  Cost cost;
  std::map<Index, std::vector<std::string>> sampled;
  for (const Work& work : works) {
    const Procedure& procedure = *work.procedure;
    const Forecast forecast = forecast_of(procedure, work.grid, work.own ? work.own->tests.count() : 1);
    if (plan.models.size() < procedures_.size()) plan.models.push_back(procedure.info(work.grid, forecast.candidates));
    if (procedure.is_tuned()) plan.select = rule_.name;
    if (work.own || work.shared) plan.inner = (work.shared ? work.shared : work.own)->spec;
    if (work.own && work.own->rows.size() < rows.size()) sampled[procedure.tuning_rows].push_back(procedure.label);
    cost += cost_of(work);
  }
  for (const auto& [cap, labels] : sampled) {
    study_.diagnostics.note(
        compose("{} {} tuned on a sample of about {}, then fitted on all. To tune on all, pass [tune-rows all].",
                listing(labels, "and"), labels.size() > 1 ? "are" : "is", counted(cap, "row")));
  }
  return cost;
}

Cost Tuner::cost_of_fits(std::span<const Index> rows, std::span<const Split> splits) const {
  const std::vector<const Split*> pointers = pointers_to(splits);
  Cost cost;
  for (const Procedure* one : all_) {
    if (!one->is_blend())
      cost += cost_of_choice(study_.problem, one->grid, one->task({}, rows, pointers, one->for_report));
  }
  return cost;
}

Index Tuner::numbers_kept(const Indices& rows) const {
  if (std::ranges::none_of(procedures_, &Procedure::is_blend)) return 0;
  Index numbers = 0;
  for (const Work& work : prepare(rows)) {
    if (!work.is_member) continue;
    const Index kept = work.searches_on_shared ? forecast_of(*work.procedure, work.procedure->grid, 1).candidates : 1;
    numbers += kept * work.shared->tests.pooled().count() * (1 + study_.problem.data().class_count());
  }
  return numbers;
}

}  // namespace foldwise
