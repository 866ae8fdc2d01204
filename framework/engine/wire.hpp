// Tasks and outcomes as bytes, for workers and for the journal. Both ends are always the same build.
#pragma once

#include <string>

#include "data/data.hpp"
#include "engine/task.hpp"
#include "registry/call.hpp"

namespace foldwise {

std::string task_bytes(const Task& task);
std::string outcome_bytes(const TaskOutcome& outcome);
TaskOutcome outcome_from(std::string_view bytes);

/// All that the tasks of a study share, except the data's values, which travel by other means.
std::string briefing_bytes(const Data& data, const Ground& ground);

/// The far end: takes a briefing, and then answers tasks with outcomes.
class RemoteRunner {
 public:
  /// `values` must outlive it.
  RemoteRunner(const Catalog& catalog, std::string_view briefing, const double* values);

  [[nodiscard]] std::string answer(std::string_view task) const;

 private:
  Services services_;
  Data data_;
  std::optional<Ground> ground_;
};

}  // namespace foldwise
