// The one tuning loop. It asks each search what to try, runs all their proposals as one round of tasks, tells each the
// errors, and goes on until none asks for more. Every study tries settings through it.
#pragma once

#include <functional>
#include <unordered_map>

#include "engine/task.hpp"
#include "study/tuning/search.hpp"

namespace foldwise {

/// Turns the outcome of a proposal into the errors that its search is told, in the layout of SettingSearch::tell.
using Judge = std::function<std::vector<double>(const SettingProposal&, const TaskOutcome&)>;

/// Each cell's own error, negated if higher is better. A failed cell gives infinity.
std::vector<double> errors_in(const TaskOutcome& outcome, bool higher_is_better = false);

/// One search, for one model, on some splits of some rows.
struct SearchJob {
  std::unique_ptr<SettingSearch> search;
  Task task;            ///< A template with all the splits. Each proposal supplies the settings.
  std::string label{};  ///< The subject of its fits' warnings. If it is empty, they are dropped.
  Judge judge{};        ///< By default, errors_in.
};

/// What a search tried, and what came of it. A candidate is a distinct setting.
class SearchRecord {
 public:
  explicit SearchRecord(Index split_count) : split_count_(split_count) {}

  void add(const SettingProposal& proposal, TaskOutcome outcome);

  /// The candidates' settings, in the order in which they were first proposed.
  [[nodiscard]] const std::vector<Setting>& settings() const { return settings_; }
  /// One for each split of the search; null where the candidate was not tried.
  [[nodiscard]] std::vector<const FitCell*> cells_of(Index candidate) const;
  /// For a search of one split: the cell of each candidate.
  [[nodiscard]] std::vector<FitCell> only_cells() const;

 private:
  struct Answer {
    Indices splits;
    TaskOutcome outcome;
  };
  /// A candidate's column in an answer.
  struct Place {
    std::size_t answer;
    Index setting;
  };

  Index split_count_;
  std::vector<Setting> settings_;
  std::unordered_map<std::string, std::size_t> candidate_of_;  ///< By the bytes of its setting.
  std::vector<std::vector<Place>> places_;                     ///< For each candidate.
  std::vector<Answer> answers_;
};

/// Runs the tasks, and returns one outcome for each. `labels[i]` is the label of the job that task i comes from.
using TaskRunner =
    std::function<std::vector<TaskOutcome>(std::span<const Task> tasks, std::span<const std::string> labels)>;

/// Runs all the searches to their ends, and returns one record for each job.
std::vector<SearchRecord> run_searches(std::span<const SearchJob> jobs, const TaskRunner& run);

}  // namespace foldwise
