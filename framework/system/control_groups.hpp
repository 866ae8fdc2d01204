// The memory and CPU limits that Linux control groups (cgroups v1 or v2) put on this process, as in a container.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace foldwise {

/// Reads the limits from the kernel's files. Tests point the two paths at files of their own.
struct ControlGroups {
  std::filesystem::path membership = "/proc/self/cgroup";
  std::filesystem::path root = "/sys/fs/cgroup";

  /// The bytes that can still be allocated; infinite without a limit.
  [[nodiscard]] double memory_room() const;
  /// The CPU time allowed, in cores (1.5 for "150000 100000"); infinite without a quota.
  [[nodiscard]] double cpu_quota() const;
};

/// Finds the first line of a /proc or /sys file that starts with `key`, and parses the word at `position` (from 0)
/// after the key. Empty if there is no such file, line or number.
std::optional<double> kernel_number(const std::filesystem::path& file, std::string_view key = "",
                                    std::size_t position = 0);

}  // namespace foldwise
