// Every study goes the same way. It states its Problem, plans with the help of its Diagnostics, starts an Engine for
// what it has planned, runs rounds of tasks, and finishes its result.
#pragma once

#include <foldwise/host/result.hpp>

#include "engine/engine.hpp"
#include "study/problem/diagnostics.hpp"

namespace foldwise {

/// For the steps that both read the problem and have something to tell. It borrows the two.
struct Study {
  const Problem& problem;
  Diagnostics& diagnostics;

  /// A component with one setting, which is recorded as used.
  [[nodiscard]] Instance configure(std::string_view kind, const std::string& spec) const;

  /// A parallel loop that stops when the study is cancelled.
  void for_each(Index count, const std::function<void(Index)>& body) const;
};

/// Warns of what in the data would make an error estimate too good. Returns whether some features give the target away.
bool warn_of_leaks(const Study& study);

/// For the components that the study has used so far.
Engine start_engine(const Study& study, const Workload& workload);

/// One outcome a task. The warnings of each go under the label with the same number, or are dropped if it has none.
std::vector<TaskOutcome> run_tasks(const Study& study, Engine& engine, std::span<const Task> tasks,
                                   std::span<const std::string> labels = {});

/// Fills in what all results have. `engine` is null for a study that fits nothing.
void finish(const Study& study, const Engine* engine, StudyResult& result);

}  // namespace foldwise
