#include "study/contestants.hpp"

namespace foldwise {

Contestants::Contestants(Study& study, std::vector<Procedure> procedures, bool nested)
    : study_(study), procedures_(std::move(procedures)) {
  if (nested) tuner_.emplace(study, procedures_, false);
  for (const Procedure& procedure : procedures_) {
    if (nested && procedure.is_tuned()) {
      infos_.push_back({procedure.label, {}, "tuned"});
    } else {
      for (const Setting& setting : procedure.grid.settings)
        infos_.push_back({procedure.label, setting, setting_text(setting, procedure.grid.axes)});
    }
    procedure_of_.resize(infos_.size(), &procedure);
  }
}

Index Contestants::describe(std::span<const Index> rows, PlanInfo& plan) const {
  if (tuner_) return tuner_->describe(rows, plan) + count();
  for (const Procedure& procedure : procedures_) plan.models.push_back(procedure.info());
  return count();
}

std::vector<std::vector<Trial>> Contestants::run(std::span<const Placement> placements) const {
  if (tuner_) return run_trials(study_, *tuner_, placements);

  // Neighbouring placements on the same rows make one task, so that shortcuts can serve them together.
  std::vector<const Split*> splits;
  for (const Placement& placement : placements) splits.push_back(placement.split);
  std::vector<Task> tasks;
  std::vector<std::string> labels;
  for (const Procedure& procedure : procedures_) {
    for (std::size_t first = 0, end = 0; first < placements.size(); first = end) {
      while (end < placements.size() && placements[end].rows.data() == placements[first].rows.data() &&
             placements[end].rows.size() == placements[first].rows.size())
        ++end;
      tasks.push_back({&procedure.model(), procedure.grid.settings, placements[first].rows,
                       std::span(splits).subspan(first, end - first), procedure.for_report});
      labels.push_back(procedure.label);
    }
  }
  const std::vector<TaskOutcome> outcomes = study_.run(tasks, labels);

  std::vector<std::vector<Trial>> trials(count());
  for (Index candidate = 0, setting = 0; candidate < count(); ++candidate, ++setting) {
    if (candidate > 0 && procedure_of_[candidate] != procedure_of_[candidate - 1]) setting = 0;
    const auto choice = std::make_shared<const Choice>(Choice{infos_[candidate].setting});
    const std::size_t tasks_each = tasks.size() / procedures_.size();
    for (const TaskOutcome& outcome :
         std::span(outcomes).subspan((procedure_of_[candidate] - procedures_.data()) * tasks_each, tasks_each)) {
      for (Index split = 0; split * outcome.setting_count < std::ssize(outcome.cells); ++split)
        trials[candidate].push_back({choice, outcome.at(split, setting)});
    }
  }
  return trials;
}

}  // namespace foldwise
