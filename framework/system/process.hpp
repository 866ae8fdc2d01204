#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "system/crashes.hpp"
#include "system/files.hpp"

namespace foldwise {

/// Where a child finds its end of the channel, the file that it was lent, and the file of its CrashRecord.
inline constexpr int child_channel = 3;
inline constexpr int child_file = 4;
inline constexpr int child_record = 5;

/// Counts the seconds in which this process was running, and not those in which it was suspended, as by Ctrl-Z. No
/// clock of the system does, so it must be read many times a second, and takes a long gap for a suspension.
class RunningClock {
 public:
  /// How long a caller may wait between two readings.
  static constexpr int tick_milliseconds = 20;

  double seconds();

 private:
  std::chrono::steady_clock::time_point last_reading_ = std::chrono::steady_clock::now();
  double seconds_ = 0;
};

/// Messages on a socket, each after its length. Both return nothing, or false, once the other end is gone.
bool send_message(int socket, std::string_view message);
std::optional<std::string> receive_message(int socket);

/// A child with a channel to it. What it prints goes to standard error. It is killed when this object ends.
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

  /// Ends it if need be, and says how it went: "crashed (Segmentation fault)", "exited with status 3".
  std::string finish();

  /// Once it is finished: the identity of the Suspect that it was running, or 0.
  [[nodiscard]] std::uint64_t suspect() const { return record_->suspect(); }

 private:
  std::optional<CrashRecord> record_;
  Descriptor channel_;
  pid_t id_ = -1;
};

/// For the child to call first: it then ends with its parent, leaves Ctrl-C to it, and keeps its CrashRecord.
void bind_to_parent();

}  // namespace foldwise
