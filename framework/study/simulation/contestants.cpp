#include "study/simulation/contestants.hpp"

#include "study/tuning/searching.hpp"

namespace foldwise {
namespace {

/// On each placement, the trial of whichever model did best on its inner splits.
std::vector<Trial> trials_of_choosing(const Problem& problem, const std::vector<std::vector<Trial>>& trials) {
  std::vector<Trial> chosen;
  for (std::size_t index = 0; index < trials.front().size(); ++index) {
    std::vector<const Trial*> rivals;
    for (const std::vector<Trial>& of_model : trials) rivals.push_back(&of_model[index]);
    Trial& trial = chosen.emplace_back(*favoured_in_tuning(problem, rivals));
    if (trial.cell.failed()) continue;
    FitCell::Details details;
    details.predictions.append(outputs_for_loss(problem, trial.predictions()));
    trial.cell.details = std::make_shared<const FitCell::Details>(std::move(details));
  }
  return chosen;
}

}  // namespace

Contestants::Contestants(const Study& study, std::vector<Procedure> procedures, bool nested)
    : study_(study), procedures_(std::move(procedures)) {
  nested |= std::ranges::any_of(procedures_, [](const Procedure& one) { return one.grid.has_range(); });
  if (nested) tuner_.emplace(study, procedures_, procedures_.size() > 1);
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

Cost Contestants::describe(std::span<const Index> rows, std::span<const Split> splits, PlanInfo& plan) const {
  Cost cost;
  if (tuner_) {
    cost = tuner_->describe(rows, plan) * std::ssize(splits);
    return cost += tuner_->cost_of_fits(rows, splits);
  }
  const std::vector<const Split*> pointers = pointers_to(splits);
  for (const Procedure& one : procedures_) {
    plan.models.push_back(one.info(one.grid, std::ssize(one.grid.settings)));
    cost += cost_of_search(study_.problem, one, one.grid, one.task({}, rows, pointers, one.for_report));
  }
  return cost;
}

std::vector<std::vector<Trial>> Contestants::run(Engine& engine, std::span<const Placement> placements) const {
  if (tuner_) {
    std::vector<std::vector<Trial>> trials = run_trials(study_, engine, *tuner_, placements);
    if (follows_choice()) trials.push_back(trials_of_choosing(study_.problem, trials));
    return trials;
  }

  // Neighbouring placements on the same rows make one job, so that shortcuts can serve them together.
  std::vector<const Split*> splits;
  for (const Placement& placement : placements) splits.push_back(placement.split);
  std::vector<SearchJob> jobs;
  for (const Procedure& procedure : procedures_) {
    for (std::size_t first = 0, end = 0; first < placements.size(); first = end) {
      while (end < placements.size() && placements[end].rows.data() == placements[first].rows.data() &&
             placements[end].rows.size() == placements[first].rows.size())
        ++end;
      jobs.push_back(procedure.exhaustive_job(procedure.grid, placements[first].rows,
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
