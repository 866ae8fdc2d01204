#include "engine/workers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/runner.hpp"
#include "engine/wire.hpp"
#include "system/threads.hpp"

namespace foldwise {
namespace {

class ThreadWorkers final : public Workers {
 public:
  explicit ThreadWorkers(const Assignment& assignment) : assignment_(assignment) {}

  [[nodiscard]] int count() const override { return thread_count(); }

  void run(std::span<const Task> tasks, int lanes, const Delivery& deliver) override {
    Services services = assignment_.services;
    services.threads =
        count() / static_cast<int>(std::clamp<Index>(std::min<Index>(lanes, std::ssize(tasks)), 1, count()));
    const auto body = [&](Index task) {
      services.throw_if_cancelled();
      deliver(task, run_task(tasks[task], assignment_.data, assignment_.settings, services));
    };
    parallel_for(std::ssize(tasks), body, lanes);
  }

 private:
  Assignment assignment_;
};

TaskOutcome lost_outcome(const Task& task, const Component* culprit, const std::string& fate) {
  const std::string worker =
      "the worker that ran " + task.model->title() + (task.steps.empty() ? "" : " and its steps");
  const FitCell cell = FitCell::failure(fmt::format("{} {}", culprit != nullptr ? culprit->title() : worker, fate));
  return {.setting_count = std::ssize(task.settings),
          .cells = std::vector(task.cell_count(), cell),
          .transient_failure = true};
}

}  // namespace

std::unique_ptr<Workers> thread_workers(const Assignment& assignment) {
  return std::make_unique<ThreadWorkers>(assignment);
}

void RemoteWorkers::run(std::span<const Task> tasks, int lanes, const Delivery& deliver) {
  Indices task_of(std::min<Index>({lanes, count(), std::ssize(tasks)}));
  busy_count_ = static_cast<int>(task_of.size());
  Index next = 0;
  const auto employ = [&](int worker) {
    if (next < std::ssize(tasks)) send(worker, task_bytes(tasks[task_of[worker] = next++]));
  };
  for (int worker = 0; worker < std::ssize(task_of); ++worker) employ(worker);
  for (std::size_t done = 0; done < tasks.size();) {
    services_.throw_if_cancelled();
    const std::optional<Reply> reply = receive();
    if (!reply) continue;
    const Index task = task_of[reply->worker];
    employ(reply->worker);
    deliver(task, reply->fate.empty() ? outcome_from(reply->outcome)
                                      : lost_outcome(tasks[task], reply->culprit, reply->fate));
    ++done;
  }
}

}  // namespace foldwise
