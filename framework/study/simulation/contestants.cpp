#include "study/simulation/contestants.hpp"

namespace foldwise {

Contestants::Contestants(const Study& study, std::vector<Procedure> procedures, bool nested)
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

std::vector<std::vector<Trial>> Contestants::run(Engine& engine, std::span<const Placement> placements) const {
  if (tuner_) return run_trials(study_, engine, *tuner_, placements);

  // Neighbouring placements on the same rows make one job, so that shortcuts can serve them together.
  std::vector<const Split*> splits;
  for (const Placement& placement : placements) splits.push_back(placement.split);
  std::vector<SearchJob> jobs;
  for (const Procedure& procedure : procedures_) {
    for (std::size_t first = 0, end = 0; first < placements.size(); first = end) {
      while (end < placements.size() && placements[end].rows.data() == placements[first].rows.data() &&
             placements[end].rows.size() == placements[first].rows.size())
        ++end;
      jobs.push_back(procedure.job(procedure.grid, placements[first].rows,
                                   std::span(splits).subspan(first, end - first), procedure.for_report));
    }
  }
  const std::vector<SearchRecord> records = run_searches(jobs, on_engine(study_, engine));

  std::vector<std::vector<Trial>> trials(count());
  const std::size_t jobs_each = jobs.size() / procedures_.size();
  for (Index candidate = 0, setting = 0; candidate < count(); ++candidate, ++setting) {
    if (candidate > 0 && procedure_of_[candidate] != procedure_of_[candidate - 1]) setting = 0;
    const auto choice = std::make_shared<const Choice>(Choice{infos_[candidate].setting});
    const std::size_t first_job = (procedure_of_[candidate] - procedures_.data()) * jobs_each;
    for (const SearchRecord& record : std::span(records).subspan(first_job, jobs_each)) {
      for (const FitCell* cell : record.cells_of(setting)) trials[candidate].push_back({choice, *cell});
    }
  }
  return trials;
}

}  // namespace foldwise
