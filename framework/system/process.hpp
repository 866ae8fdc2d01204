#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "system/files.hpp"

namespace foldwise {

/// Where a child finds its end of the channel, and the file that it was lent.
inline constexpr int child_channel = 3;
inline constexpr int child_file = 4;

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

 private:
  Descriptor channel_;
  pid_t id_ = -1;
};

/// For the child to call first: it then ends with its parent, and leaves Ctrl-C to it.
void bind_to_parent();

}  // namespace foldwise
