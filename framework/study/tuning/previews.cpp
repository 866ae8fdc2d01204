#include "study/tuning/previews.hpp"

#include <algorithm>

#include "defaults.hpp"
#include "system/archive.hpp"

namespace foldwise {
namespace {

/// Equal for prospects that have the same previews.
Digest preview_key(const Prospect& prospect) {
  const StepSearch& steps = prospect.procedure->steps;
  const Intake intake = intake_of(prospect.procedure->model().description());
  Digest key = Digest().add(prospect.rows).add(packed(steps.settings, intake.gaps, intake.categories, intake.unscaled));
  for (const StepUse& step : steps.uses) key.add(packed(step.component->name(), step.label, step.on));
  return key;
}

/// Adds the size of the training sets and the effort, which a default search may also depend on.
DataSummary completed(DataSummary summary, const Problem& problem, const Prospect& prospect) {
  summary.rows = prospect.smallest_training;
  summary.effort = defaults::by_effort(problem.options().effort, FW_EFFORT_QUICK, FW_EFFORT_NORMAL, FW_EFFORT_THOROUGH);
  return summary;
}

Grid grid_without_steps(const Problem& problem, const Prospect& prospect) {
  const Procedure& procedure = *prospect.procedure;
  const PipelineOptions options{.scale = problem.options().scale, .intake = intake_of(procedure.model().description())};
  const DataSummary summary =
      completed(preview_of({problem.data(), prospect.rows, {}, options}).summary, problem, prospect);
  return procedure.space.grid(&summary, Call(problem.services()));
}

}  // namespace

std::vector<std::vector<FitCell>> run_previews(std::span<const Prospect> prospects, const TaskRunner& run) {
  if (prospects.empty()) return {};
  const Split no_test_rows{};
  const Split* splits = &no_test_rows;
  std::map<Digest, std::size_t> numbers;
  std::vector<std::size_t> task_of;
  std::vector<Task> tasks;
  for (const Prospect& one : prospects) {
    const auto [entry, is_new] = numbers.emplace(preview_key(one), tasks.size());
    task_of.push_back(entry->second);
    if (!is_new) continue;
    tasks.push_back(one.procedure->task(one.procedure->steps.settings, one.rows, {&splits, 1}, {.preview = true}));
  }
  const std::vector<TaskOutcome> outcomes = run(tasks, {});
  std::vector<std::vector<FitCell>> previews;
  for (const std::size_t task : task_of) previews.push_back(outcomes[task].cells);
  return previews;
}

Grid grid_behind(const Problem& problem, const Prospect& prospect, std::span<const FitCell> previews) {
  const Procedure& procedure = *prospect.procedure;
  const Call call(problem.services());
  std::vector<Grid> grids;
  for (const FitCell& cell : previews) {
    std::optional<DataSummary> summary;
    if (!cell.failed()) summary = completed(cell.details->preview->summary, problem, prospect);
    grids.push_back(procedure.space.grid(summary ? &*summary : nullptr, call));
  }
  return procedure.steps.before(procedure.model(), std::move(grids));
}

std::vector<Grid> grids_for(const Study& study, std::span<const Prospect> prospects, const TaskRunner& run) {
  std::vector<Prospect> behind_steps;
  Indices place(prospects.size(), -1);
  for (std::size_t index = 0; index < prospects.size(); ++index) {
    const Procedure& procedure = *prospects[index].procedure;
    if (!procedure.depends_on_rows || procedure.steps.uses.empty()) continue;
    place[index] = std::ssize(behind_steps);
    behind_steps.push_back(prospects[index]);
  }
  const std::vector<std::vector<FitCell>> previews = run_previews(behind_steps, run);

  std::vector<Grid> grids(prospects.size());
  study.for_each(std::ssize(grids), [&](Index index) {
    const Prospect& prospect = prospects[index];
    grids[index] = !prospect.procedure->depends_on_rows ? prospect.procedure->grid
                   : place[index] < 0                   ? grid_without_steps(study.problem, prospect)
                                                        : grid_behind(study.problem, prospect, previews[place[index]]);
  });
  return grids;
}

TaskRunner while_planning(const Problem& problem) {
  return [&problem](std::span<const Task> tasks, std::span<const std::string> /*labels*/) {
    RunOptions options = problem.options().run;
    options.journal.clear();
    options.progress = nullptr;
    std::vector<const Component*> components{&problem.loss_instance().component()};
    for (const Task& task : tasks) {
      for (const StepUse& step : task.steps) components.push_back(step.component);
      components.push_back(task.model);
    }
    return Engine({problem.data(), problem.task_settings(), problem.services(), options}, components, {}).run(tasks);
  };
}

}  // namespace foldwise
