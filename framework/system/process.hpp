#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "system/crashes.hpp"
#include "system/files.hpp"

namespace foldwise {

/// The descriptors that a child inherits: its socket to the parent, Process's `lent_file`, and its CrashRecord.
inline constexpr int child_channel = 3;
inline constexpr int child_file = 4;
inline constexpr int child_record = 5;

/// A stopwatch that leaves out time in which the process was suspended (Ctrl-Z), so that a pause causes no timeout. No
/// system clock does that. It must be read many times a second, and counts at most 0.1 s between two readings.
class RunningClock {
 public:
  /// How long a caller may wait between two readings.
  static constexpr int tick_milliseconds = 20;

  double seconds();

 private:
  std::chrono::steady_clock::time_point last_reading_ = std::chrono::steady_clock::now();
  double seconds_ = 0;
};

/// Length-prefixed messages on a socket. Once the other end is closed, sending gives false and receiving nothing.
bool send_message(int socket, std::string_view message);
std::optional<std::string> receive_message(int socket);

/// A child process and a socket to it. Its standard output goes to standard error. The destructor kills it.
class Process {
 public:
  /// Throws Failure.
  Process(const std::filesystem::path& program, std::vector<std::string> arguments, int lent_file = -1);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] int channel() const { return channel_.get(); }

  /// The next message, if one comes within that time.
  [[nodiscard]] std::optional<std::string> receive_within(double seconds) const;

  /// Kills the child if it still runs, and says how it ended: "crashed (Segmentation fault)", "exited with status 3".
  std::string finish();

  /// After `finish`: the identity of the Suspect that the child was running, or 0.
  [[nodiscard]] std::uint64_t suspect() const { return record_->suspect(); }

 private:
  std::optional<CrashRecord> record_;
  Descriptor channel_;
  pid_t id_ = -1;
};

/// The first call in a child process. The child then dies with its parent, ignores Ctrl-C (the parent handles it), and
/// records its crashes for the parent.
void bind_to_parent();

}  // namespace foldwise
