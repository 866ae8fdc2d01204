// Worker processes, which share the data's features through one sealed memory file and are replaced when they die.
#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>

#include <algorithm>

#include "engine/wire.hpp"
#include "engine/workers.hpp"
#include "options/messages.hpp"
#include "registry/catalog.hpp"
#include "registry/library.hpp"
#include "system/archive.hpp"
#include "system/process.hpp"
#include "system/threads.hpp"
#include "text/numbers.hpp"

namespace foldwise {
namespace {

/// A message to a worker: the number of threads that it may use, and then the task's bytes.
struct TaskMessage {
  explicit TaskMessage(std::string_view message)
      : threads(unpacked<int>(message.substr(0, sizeof(int)))), task(message.substr(sizeof(int))) {}

  static std::string message(int threads, std::string_view task) { return packed(threads).append(task); }

  int threads;
  std::string_view task;
};

Descriptor shared_features(const Data& data) {
  Descriptor file(memfd_create("foldwise-data", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!file || !write_all(file.get(), data.features.bytes()) ||
      fcntl(file.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_SHRINK | F_SEAL_GROW) != 0) {
    throw Failure(compose("cannot share the data with workers: {}. Try [executor threads].", system_error_text()));
  }
  return file;
}

class ProcessWorkers final : public RemoteWorkers {
 public:
  explicit ProcessWorkers(const Assignment& assignment)
      : RemoteWorkers(assignment.services),
        catalog_(*assignment.services.catalog),
        timeout_(assignment.options.timeout),
        features_(shared_features(assignment.data)),
        libraries_(packed(assignment.services.catalog->libraries())),
        briefing_(briefing_bytes(assignment.data, assignment.settings)),
        slots_(assignment.options.jobs > 0 ? assignment.options.jobs : core_count()) {}

  [[nodiscard]] int count() const override { return static_cast<int>(slots_.size()); }

 private:
  struct Slot {
    std::unique_ptr<Process> process;
    bool ready = false;  ///< It has loaded the plugins. The timeout does not count the time before that.
    std::optional<std::string> waiting_task;
    std::optional<double> busy_since;
  };

  /// With fewer tasks than workers, the idle workers' cores are divided among the busy ones.
  [[nodiscard]] int threads_for(int worker) const {
    return std::max(1, (std::min(count(), core_count()) + worker) / busy_count());
  }

  void send(int worker, std::string_view task) override {
    Slot& slot = slots_[worker];
    if (!slot.process)
      slot = {std::make_unique<Process>(worker_program(), std::vector<std::string>{"serve"}, features_.get())};
    if (slot.ready) {
      // If the worker has died, `receive` will find out.
      send_message(slot.process->channel(), TaskMessage::message(threads_for(worker), task));
      slot.busy_since = clock_.seconds();
    } else {
      send_message(slot.process->channel(), libraries_);
      send_message(slot.process->channel(), briefing_);
      slot.waiting_task = task;
    }
  }

  std::optional<Reply> receive() override {
    std::vector<pollfd> channels;
    for (const Slot& slot : slots_)
      channels.push_back({slot.busy_since || slot.waiting_task ? slot.process->channel() : -1, POLLIN, 0});
    poll(channels.data(), channels.size(), RunningClock::tick_milliseconds);
    const double now = clock_.seconds();
    for (int step = 1; step <= count(); ++step) {
      const int worker = (last_served_ + step) % count();
      if (channels[worker].revents != 0) return take_message(last_served_ = worker);
      const std::optional<double>& since = slots_[worker].busy_since;
      if (timeout_ > 0 && since && now - *since > timeout_) {
        Reply reply = retire(worker);
        reply.fate = fmt::format("passed the timeout of {} s", exact_text(timeout_));
        return reply;
      }
    }
    return std::nullopt;
  }

  std::optional<Reply> take_message(int worker) {
    Slot& slot = slots_[worker];
    std::optional<std::string> message = receive_message(slot.process->channel());
    if (!slot.ready) {
      if (message != "")
        throw Failure("a worker could not start: " + (message ? *message : "it " + slot.process->finish()));
      slot.ready = true;
      send(worker, *std::exchange(slot.waiting_task, std::nullopt));
      return std::nullopt;
    }
    slot.busy_since.reset();
    if (message) return Reply{worker, std::move(*message), {}};
    return retire(worker);
  }

  /// Kills the worker if it is still running, frees its slot, and reports how it ended.
  Reply retire(int worker) {
    const std::unique_ptr<Process> process = std::exchange(slots_[worker], {}).process;
    Reply reply{worker, {}, process->finish()};
    for (const Component& component : catalog_.components()) {
      if (component.suspect().identity == process->suspect()) reply.culprit = &component;
    }
    return reply;
  }

  const Catalog& catalog_;
  RunningClock clock_;
  double timeout_;
  Descriptor features_;
  std::string libraries_;
  std::string briefing_;
  std::vector<Slot> slots_;
  int last_served_ = 0;
};

}  // namespace

std::unique_ptr<Workers> process_workers(const Assignment& assignment) {
  return std::make_unique<ProcessWorkers>(assignment);
}

int serve_parent() {
  const std::optional<std::string> libraries = receive_message(child_channel);
  const std::optional<std::string> briefing = receive_message(child_channel);
  if (!libraries || !briefing) return 1;
  try {
    Catalog catalog;
    for (const std::string& library : unpacked<std::vector<std::string>>(*libraries))
      catalog.load(library, is_bundled(library));
    const auto features = std::make_shared<const Mapping>(Descriptor(child_file));
    if (features->bytes().empty()) throw Failure("it cannot map the data: " + system_error_text());
    const RemoteRunner runner(catalog, *briefing, features->bytes(), features);
    send_message(child_channel, "");
    for (std::optional<std::string> message = receive_message(child_channel); message;) {
      // Setting up threads costs more than a small task, so they are kept until a message asks for another number.
      const int threads = TaskMessage(*message).threads;
      with_threads(threads, [&] {
        for (; message && TaskMessage(*message).threads == threads; message = receive_message(child_channel))
          send_message(child_channel, runner.answer(TaskMessage(*message).task));
      });
    }
    return 0;
  } catch (const InvalidInput& error) {
    send_message(child_channel, error.what());
    return 1;
  }
}

}  // namespace foldwise
