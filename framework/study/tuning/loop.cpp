#include "study/tuning/loop.hpp"

#include <algorithm>

#include "system/archive.hpp"

namespace foldwise {
namespace {

/// A proposal on its way through a round.
struct Pending {
  Index job;
  SettingProposal proposal;
  std::vector<const Split*> splits;
};

void require_runnable(const SettingProposal& proposal, Index split_count) {
  const auto exists = [&](Index split) { return split >= 0 && split < split_count; };
  if (proposal.settings.empty() || proposal.splits.empty() ||
      !std::all_of(proposal.splits.begin(), proposal.splits.end(), exists))
    throw Failure("a search proposed no setting, no split, or a split that does not exist");
}

/// Asks the jobs that are still `open`, and closes those that propose nothing.
std::vector<Pending> ask(std::span<const SearchJob> jobs, Indices& open) {
  std::vector<Pending> round;
  for (const Index job : std::exchange(open, {})) {
    std::vector<SettingProposal> batch = jobs[job].search->ask();
    if (!batch.empty()) open.push_back(job);
    for (SettingProposal& proposal : batch) {
      require_runnable(proposal, std::ssize(jobs[job].task.splits));
      std::vector<const Split*> splits = gather(jobs[job].task.splits, proposal.splits);
      round.push_back({job, std::move(proposal), std::move(splits)});
    }
  }
  return round;
}

void tell(SettingSearch& search, const SettingProposal& proposal, const TaskOutcome& outcome) {
  std::vector<double> errors(outcome.cells.size());
  std::transform(outcome.cells.begin(), outcome.cells.end(), errors.begin(),
                 [](const FitCell& cell) { return cell.error; });
  search.tell(proposal, {errors.data(), std::ssize(proposal.splits), outcome.setting_count});
}

}  // namespace

void SearchRecord::add(const SettingProposal& proposal, TaskOutcome outcome) {
  for (Index setting = 0; setting < std::ssize(proposal.settings); ++setting) {
    const auto [entry, is_new] = candidate_of_.emplace(packed(proposal.settings[setting]), settings_.size());
    if (is_new) {
      settings_.push_back(proposal.settings[setting]);
      places_.emplace_back();
    }
    places_[entry->second].push_back({answers_.size(), setting});
  }
  answers_.push_back({proposal.splits, std::move(outcome)});
}

std::vector<const FitCell*> SearchRecord::cells_of(Index candidate) const {
  std::vector<const FitCell*> cells(split_count_);
  for (const auto& [number, setting] : places_[candidate]) {
    const Answer& answer = answers_[number];
    for (Index split = 0; split < std::ssize(answer.splits); ++split)
      cells[answer.splits[split]] = &answer.outcome.at(split, setting);
  }
  return cells;
}

std::vector<FitCell> SearchRecord::only_cells() const {
  std::vector<FitCell> cells;
  for (Index candidate = 0; candidate < std::ssize(settings_); ++candidate)
    cells.push_back(*cells_of(candidate).front());
  return cells;
}

std::vector<SearchRecord> run_searches(std::span<const SearchJob> jobs, const TaskRunner& run) {
  std::vector<SearchRecord> records;
  for (const SearchJob& job : jobs) records.emplace_back(std::ssize(job.task.splits));
  Indices open = first_indices(std::ssize(jobs));
  for (std::vector<Pending> round; !(round = ask(jobs, open)).empty();) {
    std::vector<Task> tasks;
    std::vector<std::string> labels;
    for (const Pending& pending : round) {
      const SearchJob& job = jobs[pending.job];
      Task& task = tasks.emplace_back(job.task);
      task.settings = pending.proposal.settings;
      task.splits = pending.splits;
      labels.push_back(job.label);
    }
    std::vector<TaskOutcome> outcomes = run(tasks, labels);
    for (std::size_t task = 0; task < round.size(); ++task) {
      const Pending& pending = round[task];
      tell(*jobs[pending.job].search, pending.proposal, outcomes[task]);
      records[pending.job].add(pending.proposal, std::move(outcomes[task]));
    }
  }
  return records;
}

}  // namespace foldwise
