#include "study/tuning/loop.hpp"

#include <algorithm>

#include "system/archive.hpp"
#include "system/threads.hpp"

namespace foldwise {
namespace {

/// A proposal on its way through a round.
struct Pending {
  Index job;
  SettingProposal proposal;
  std::vector<const Split*> splits;
};

/// Asks the jobs that are still `open`, and closes those that propose nothing.
std::vector<Pending> ask(std::span<const SearchJob> jobs, Indices& open) {
  std::vector<Pending> round;
  for (const Index job : std::exchange(open, {})) {
    std::vector<SettingProposal> batch = jobs[job].search->ask();
    if (!batch.empty()) open.push_back(job);
    for (SettingProposal& proposal : batch) {
      std::vector<const Split*> splits = gather(jobs[job].task.splits, proposal.splits);
      round.push_back({job, std::move(proposal), std::move(splits)});
    }
  }
  return round;
}

/// Tells each search its errors. A judge may tune a threshold for each setting, which is slow, so the judges run in
/// parallel.
void tell(std::span<const SearchJob> jobs, std::span<const Pending> round, std::span<const TaskOutcome> outcomes) {
  std::vector<std::vector<double>> errors(round.size());
  parallel_for(std::ssize(round), [&](Index task) {
    const Judge& judge = jobs[round[task].job].judge;
    errors[task] = judge ? judge(round[task].proposal, outcomes[task]) : errors_in(outcomes[task]);
  });
  for (std::size_t task = 0; task < round.size(); ++task) {
    const SettingProposal& proposal = round[task].proposal;
    jobs[round[task].job].search->tell(
        proposal, {errors[task].data(), std::ssize(proposal.splits), std::ssize(proposal.settings)});
  }
}

bool has_failed(const TaskOutcome& outcome, Index setting) {
  for (Index cell = setting; cell < std::ssize(outcome.cells); cell += outcome.setting_count) {
    if (outcome.cells[cell].failed()) return true;
  }
  return false;
}

}  // namespace

std::vector<double> errors_in(const TaskOutcome& outcome, bool higher_is_better) {
  std::vector<double> errors;
  for (const FitCell& cell : outcome.cells)
    errors.push_back(cell.failed() ? infinity : higher_is_better ? -cell.error : cell.error);
  return errors;
}

void SearchRecord::add(const SettingProposal& proposal, TaskOutcome outcome) {
  for (Index setting = 0; setting < std::ssize(proposal.settings); ++setting) {
    if (proposal.is_tentative && has_failed(outcome, setting)) continue;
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
    tell(jobs, round, outcomes);
    for (std::size_t task = 0; task < round.size(); ++task)
      records[round[task].job].add(round[task].proposal, std::move(outcomes[task]));
  }
  return records;
}

}  // namespace foldwise
