// Every study goes the same way. It states its Problem, plans with the help of its Diagnostics, starts an Engine for
// what it has planned, runs rounds of tasks, and finishes its result.
#pragma once

#include <foldwise/host/result.hpp>

#include "engine/engine.hpp"
#include "study/problem/diagnostics.hpp"

namespace foldwise {

/// The problem and the diagnostics of a study, for functions that need both. It borrows them.
struct Study {
  const Problem& problem;
  Diagnostics& diagnostics;

  /// Configures a component from its spec, checks its side columns, and records it as used.
  [[nodiscard]] Instance configure(std::string_view kind, const std::string& spec) const;

  /// A parallel loop that stops when the study is cancelled.
  void for_each(Index count, const std::function<void(Index)>& body) const;
};

/// Warns of anything in the data that would make an error estimate optimistic. Returns whether some features give the
/// target away.
bool warn_of_leaks(const Study& study);

/// Starts an engine that can run the components which the diagnostics have recorded so far.
Engine start_engine(const Study& study, const Workload& workload);

/// Returns one outcome for each task. The warnings of task i are reported under `labels[i]`, or are dropped if that
/// label is empty or absent.
std::vector<TaskOutcome> run_tasks(const Study& study, Engine& engine, std::span<const Task> tasks,
                                   std::span<const std::string> labels = {});

/// Fills in the members that all results share. `engine` is null for a study that fits nothing.
void finish(const Study& study, const Engine* engine, StudyResult& result);

}  // namespace foldwise
