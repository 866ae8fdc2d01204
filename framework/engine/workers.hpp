#pragma once

#include <functional>
#include <memory>

#include "data/data.hpp"
#include "engine/task.hpp"
#include "registry/call.hpp"

namespace foldwise {

/// Receives the outcome of the task with that index. Several threads may call it at once.
using Delivery = std::function<void(Index task, TaskOutcome outcome)>;

/// The interface that each Executor implements: threads, processes or MPI ranks.
class Workers {
 public:
  virtual ~Workers() = default;

  [[nodiscard]] virtual int count() const = 0;

  /// Runs every task, at most `lanes` at a time. Throws Cancelled.
  virtual void run(std::span<const Task> tasks, int lanes, const Delivery& deliver) = 0;
};

/// What an engine and its workers are started with. Everything that it refers to must outlive them.
struct Assignment {
  const Data& data;
  const TaskSettings& settings;
  const Services& services;
  const RunOptions& options;
};

std::unique_ptr<Workers> thread_workers(const Assignment& assignment);
std::unique_ptr<Workers> process_workers(const Assignment& assignment);
std::unique_ptr<Workers> mpi_workers(const Assignment& assignment);

/// Workers that are reached by messages. Each is sent its next task when it answers the last.
class RemoteWorkers : public Workers {
 public:
  explicit RemoteWorkers(const Services& services) : services_(services) {}

  void run(std::span<const Task> tasks, int lanes, const Delivery& deliver) final;

 protected:
  struct Reply {
    int worker;
    std::string outcome;                 ///< The outcome's bytes, if the worker answered.
    std::string fate;                    ///< Otherwise how it ended: "crashed (Aborted)".
    const Component* culprit = nullptr;  ///< The outside component that it was running then, if any.
  };

  /// How many workers the current run employs. They are those with the lowest numbers.
  [[nodiscard]] int busy_count() const { return busy_count_; }

  virtual void send(int worker, std::string_view task) = 0;
  /// Waits only briefly, so that the caller can notice a cancellation.
  virtual std::optional<Reply> receive() = 0;

 private:
  const Services& services_;
  int busy_count_ = 1;
};

/// The loop of a worker process. Returns its exit status.
int serve_parent();

}  // namespace foldwise
