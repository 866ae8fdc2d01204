#pragma once

#include <functional>
#include <memory>

#include "data/data.hpp"
#include "engine/task.hpp"
#include "registry/call.hpp"

namespace foldwise {

/// Takes the outcome of the task with that number. Threads may call it at once.
using Delivery = std::function<void(Index task, TaskOutcome outcome)>;

/// What stands behind an Executor.
class Workers {
 public:
  virtual ~Workers() = default;

  [[nodiscard]] virtual int count() const = 0;

  /// Runs every task, at most `lanes` at a time. Throws Cancelled.
  virtual void run(std::span<const Task> tasks, int lanes, const Delivery& deliver) = 0;
};

/// What workers are started with. All of it outlives them.
struct Assignment {
  const Data& data;
  const TaskSettings& settings;
  const Services& services;
  const RunOptions& options;
};

std::unique_ptr<Workers> thread_workers(const Assignment& assignment);
std::unique_ptr<Workers> process_workers(const Assignment& assignment);
std::unique_ptr<Workers> mpi_workers(const Assignment& assignment);

/// Workers that are reached by messages: each is sent a task as it comes free.
class RemoteWorkers : public Workers {
 public:
  explicit RemoteWorkers(const Services& services) : services_(services) {}

  void run(std::span<const Task> tasks, int lanes, const Delivery& deliver) final;

 protected:
  struct Reply {
    int worker;
    std::string outcome;                 ///< As bytes;
    std::string fate;                    ///< or else what became of the worker: "crashed (Aborted)",
    const Component* culprit = nullptr;  ///< and the component that it was in, unless that is bundled.
  };

  /// How many workers the current run employs. They are those with the lowest numbers.
  [[nodiscard]] int busy_count() const { return busy_count_; }

  virtual void send(int worker, std::string_view task) = 0;
  /// Waits for a moment at most, so that a cancellation is seen.
  virtual std::optional<Reply> receive() = 0;

 private:
  const Services& services_;
  int busy_count_ = 1;
};

/// The loop of a worker process. Returns its exit status.
int serve_parent();

}  // namespace foldwise
