// The limits that Linux's control groups, of version 1 or 2, put on this process. A container's limits are of this
// kind.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace foldwise {

/// Where the kernel shows them.
struct ControlGroups {
  std::filesystem::path membership = "/proc/self/cgroup";
  std::filesystem::path root = "/sys/fs/cgroup";

  /// The bytes that can still be taken; infinite without a limit.
  [[nodiscard]] double memory_room() const;
  /// How many cores' time may be used; infinite without a quota.
  [[nodiscard]] double cpu_quota() const;
};

/// The number after `key` at the start of a line of a kernel file, or a later one on that line.
std::optional<double> kernel_number(const std::filesystem::path& file, std::string_view key = "",
                                    std::size_t position = 0);

}  // namespace foldwise
