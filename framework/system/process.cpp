#include "system/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <foldwise/errors.hpp>
#include <utility>

#include "options/messages.hpp"

namespace foldwise {
namespace {

bool receive_all(int socket, char* bytes, std::size_t size) {
  while (size > 0) {
    const ssize_t count = recv(socket, bytes, size, 0);
    if (count == 0 || (count < 0 && errno != EINTR)) return false;
    if (count < 0) continue;
    bytes += count;
    size -= count;
  }
  return true;
}

/// A duplicate numbered above the child's fixed descriptors, so that no dup2 onto those can overwrite it.
Descriptor raised(int descriptor) { return Descriptor(fcntl(descriptor, F_DUPFD_CLOEXEC, child_record + 1)); }

std::string crashed_with(int signal) {
  const char* cause = sigdescr_np(signal);
  return fmt::format("crashed ({})", cause != nullptr ? cause : "unknown signal");
}

}  // namespace

double RunningClock::seconds() {
  constexpr double longest_gap = 0.1;
  const auto now = std::chrono::steady_clock::now();
  return seconds_ +=
         std::min(std::chrono::duration<double>(now - std::exchange(last_reading_, now)).count(), longest_gap);
}

bool send_message(int socket, std::string_view message) {
  const std::uint64_t size = message.size();
  const std::string framed = std::string(reinterpret_cast<const char*>(&size), sizeof size).append(message);
  for (std::string_view rest = framed; !rest.empty();) {
    const ssize_t count = send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) rest.remove_prefix(count);
  }
  return true;
}

std::optional<std::string> receive_message(int socket) {
  std::uint64_t size = 0;
  if (!receive_all(socket, reinterpret_cast<char*>(&size), sizeof size) || size > (std::uint64_t{1} << 36U))
    return std::nullopt;
  std::string message(size, '\0');
  return receive_all(socket, message.data(), size) ? std::optional(std::move(message)) : std::nullopt;
}

Process::Process(const std::filesystem::path& program, std::vector<std::string> arguments, int lent_file) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw Failure(compose("cannot start a worker: {}. Lower [jobs].", system_error_text()));
  }
  channel_ = Descriptor(ends[0]);
  const Descriptor far_end = raised(Descriptor(ends[1]).get());
  const Descriptor lent = raised(lent_file);
  const Descriptor record = raised(Descriptor(memfd_create("foldwise-record", MFD_CLOEXEC)).get());
  record_.emplace(record);

  arguments.insert(arguments.begin(), program.string());
  std::vector<char*> words(arguments.size() + 1);
  std::transform(arguments.begin(), arguments.end(), words.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, far_end.get(), child_channel);
  posix_spawn_file_actions_adddup2(&actions, record.get(), child_record);
  if (lent) posix_spawn_file_actions_adddup2(&actions, lent.get(), child_file);
  const int error = posix_spawn(&id_, program.c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw Failure(fmt::format("cannot start {}: {}.", program.string(), std::generic_category().message(error)));
}

Process::~Process() { finish(); }

std::optional<std::string> Process::receive_within(double seconds) const {
  pollfd wanted{channel(), POLLIN, 0};
  for (RunningClock clock; clock.seconds() < seconds;) {
    if (poll(&wanted, 1, RunningClock::tick_milliseconds) > 0) return receive_message(channel());
  }
  return std::nullopt;
}

std::string Process::finish() {
  if (id_ < 0) return "has ended";
  const pid_t id = std::exchange(id_, -1);
  int status = 0;
  pid_t ended = waitpid(id, &status, WNOHANG);
  if (ended == 0) {
    // A child that is already on its way out keeps its own status.
    kill(id, SIGKILL);
    while ((ended = waitpid(id, &status, 0)) < 0 && errno == EINTR) {
    }
  }
  // If the program ignores SIGCHLD, or waits for all children itself, the status is gone.
  if (ended < 0 && record_->signal() != 0) return crashed_with(record_->signal());
  if (ended < 0) return "exited or was killed; which of the two is lost when a program ignores or handles SIGCHLD";
  if (!WIFSIGNALED(status)) return fmt::format("exited with status {}", WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGKILL) return "was killed, perhaps for want of memory or time";
  return crashed_with(WTERMSIG(status));
}

void bind_to_parent() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  pollfd channel{child_channel, 0, 0};
  if (poll(&channel, 1, 0) > 0) _exit(1);  // The parent died before prctl took effect.
  std::signal(SIGINT, SIG_IGN);
  fcntl(child_channel, F_SETFD, FD_CLOEXEC);
  record_crashes(Descriptor(child_record));
  // When memory runs out the kernel should take a worker, which can be replaced, and not the parent.
  write_all(Descriptor(open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC)).get(), "1000");
}

}  // namespace foldwise
