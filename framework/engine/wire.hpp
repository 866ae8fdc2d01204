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

/// The briefing, which a worker is sent once: all that a study's tasks share, except the features. Those go through
/// shared memory or an MPI broadcast.
std::string briefing_bytes(const Data& data, const TaskSettings& settings);

/// The worker's side: it takes a briefing, and then answers each task's bytes with its outcome's bytes.
class RemoteRunner {
 public:
  /// `features` are the bytes of the FeatureStore, and `owner` keeps them alive.
  RemoteRunner(const Catalog& catalog, std::string_view briefing, std::string_view features,
               std::shared_ptr<const void> owner);

  [[nodiscard]] std::string answer(std::string_view task) const;

 private:
  Services services_;
  Data data_;
  std::optional<TaskSettings> settings_;
};

}  // namespace foldwise
