#include "study/problem/study.hpp"

#include "data/diagnosis.hpp"
#include "data/giveaways.hpp"
#include "defaults.hpp"
#include "options/table.hpp"
#include "study/problem/side_columns.hpp"
#include "system/threads.hpp"

namespace foldwise {
namespace {

void note_guessed_times(Diagnostics& diagnostics) {
  for (const Component* one : diagnostics.components()) {
    if (one->kind() != Model::kind || one->bundled() || one->offers(FW_MODEL_TIME) || one->offers(FW_MODEL_BLEND))
      continue;
    diagnostics.note((one->guest() != nullptr ? "Your own estimator" : "The plugin of " + one->name()) +
                     " does not estimate its time, so that part is only a guess.");
  }
}

}  // namespace

Instance Study::configure(std::string_view kind, const std::string& spec) const {
  Instance instance = problem.catalog()->configure(kind, spec, Call(problem.services()));
  const Component& component = instance.component();
  require_side_columns(problem.data(), component.description().parameters, instance.setting(),
                       "the " + component.kind() + ' ' + component.name());
  diagnostics.record_use(component);
  return instance;
}

void Study::for_each(Index count, const std::function<void(Index)>& body) const {
  const auto step = [&](Index index) {
    problem.services().throw_if_cancelled();
    body(index);
  };
  parallel_for(count, step);
}

bool warn_of_leaks(const Study& study) {
  for (const std::string& warning : diagnose(study.problem.data())) study.diagnostics.warn(warning);
  const std::string giveaway = giveaway_warning(study.problem.data());
  if (!giveaway.empty()) study.diagnostics.warn(giveaway);
  return !giveaway.empty();
}

Engine start_engine(const Study& study, const Workload& workload) {
  const Problem& problem = study.problem;
  return {{problem.data(), problem.task_settings(), problem.services(), problem.options().run},
          study.diagnostics.components(),
          workload};
}

std::vector<TaskOutcome> run_tasks(const Study& study, Engine& engine, std::span<const Task> tasks,
                                   std::span<const std::string> labels) {
  std::vector<TaskOutcome> outcomes = engine.run(tasks);
  for (std::size_t task = 0; task < labels.size(); ++task) {
    if (labels[task].empty()) continue;
    for (const std::string& warning : outcomes[task].warnings) study.diagnostics.warn(warning, labels[task]);
  }
  return outcomes;
}

void finish(const Study& study, const Engine* engine, StudyResult& result) {
  const Problem& problem = study.problem;
  const StudyOptions& options = problem.options();
  result.data = problem.data().info();
  result.plan.loss = problem.loss_spec();
  result.plan.higher_is_better = problem.loss().has(can::higher_is_better);
  result.plan.loss_capabilities = problem.loss_capabilities();
  result.plan.shown_as_root = problem.loss().has(can::squared) && !result.plan.higher_is_better;
  result.plan.level = options.level;
  result.plan.scale = words_of(*find_option("scale"))[static_cast<std::size_t>(options.scale)];
  result.plan.effort = words_of(*find_option("effort"))[static_cast<std::size_t>(options.effort)];
  const std::string of_ranges = defaults::search_of_ranges(options.effort);
  const bool has_ranges = std::ranges::count(result.plan.models, of_ranges, &PlanInfo::Model::method) > 0;
  result.plan.search = has_ranges ? of_ranges : options.search;
  result.plan.seed = options.seed;
  result.warnings = study.diagnostics.warnings();
  for (std::string& note : problem.catalog()->notes_on_shadowing(study.diagnostics.components()))
    study.diagnostics.note(std::move(note));

  if (options.dry_run) note_guessed_times(study.diagnostics);

  RunInfo& run = result.run = {
      .dry_run = options.dry_run, .data_hash = problem.data().digest().hex(), .notes = study.diagnostics.notes()};
  for (const Component* component : study.diagnostics.components()) {
    run.plugins.push_back(
        {component->kind() + '/' + component->name(), component->description().revision, component->library()});
  }
  if (engine != nullptr) {
    run.jobs = engine->worker_count();
    run.executor = words_of(*find_option("executor"))[static_cast<std::size_t>(engine->executor())];
    run.tasks = engine->task_count();
    run.tasks_reused = engine->reused_count();
    run.memory_bytes = engine->memory_bytes();
    run.seconds_expected = engine->seconds_expected();
  }
  run.seconds = study.diagnostics.seconds();
}

}  // namespace foldwise
