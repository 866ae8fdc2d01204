#include "system/control_groups.hpp"

#include <algorithm>
#include <fstream>

#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

namespace fs = std::filesystem;

/// The folders of this process's group and of all the groups above it, each of which may set a limit. Version 2 has one
/// tree, whose `controller` is empty.
std::vector<fs::path> group_folders(const ControlGroups& groups, const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream stream(groups.membership);
  for (std::string line; std::getline(stream, line);) {
    // A line is ID:CONTROLLERS:PATH, and the path may have colons of its own.
    const std::vector<std::string> fields = split_at(line, ':');
    if (fields.size() < 3) continue;
    const std::vector<std::string> controllers = split_at(fields[1], ',');
    if (std::find(controllers.begin(), controllers.end(), controller) == controllers.end()) continue;
    fs::path group = fs::path(line.substr(fields[0].size() + fields[1].size() + 2)).relative_path();
    for (; !group.empty(); group = group.parent_path()) folders.push_back(groups.root / controller / group);
    folders.push_back(groups.root / controller);
  }
  return folders;
}

/// limit - usage + page cache, since the kernel reclaims the page cache on demand. The cache is taken from the two LRU
/// lists and not from "file" or "cache", which also count shared memory that cannot be reclaimed.
double room_in(const fs::path& folder, const char* limit, const char* usage, const std::string& prefix) {
  const std::optional<double> bytes = kernel_number(folder / limit);
  if (!bytes) return infinity;
  const auto cached = [&](const char* list) {
    return kernel_number(folder / "memory.stat", prefix + list).value_or(0);
  };
  return *bytes - kernel_number(folder / usage).value_or(0) + cached("active_file ") + cached("inactive_file ");
}

/// The kernel writes "max" (v2) or -1 (v1) where there is no quota.
double cores_of(std::optional<double> quota, std::optional<double> period) {
  return quota && period && *quota > 0 && *period > 0 ? *quota / *period : infinity;
}

}  // namespace

std::optional<double> kernel_number(const fs::path& file, std::string_view key, std::size_t position) {
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    if (!line.starts_with(key)) continue;
    const std::vector<std::string> words = split_at(trim(std::string_view(line).substr(key.size())), ' ');
    return position < words.size() ? parse_number(words[position]) : std::nullopt;
  }
  return std::nullopt;
}

double ControlGroups::memory_room() const {
  double room = infinity;
  for (const fs::path& folder : group_folders(*this, ""))
    room = std::min(room, room_in(folder, "memory.max", "memory.current", ""));
  for (const fs::path& folder : group_folders(*this, "memory"))
    room = std::min(room, room_in(folder, "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"));
  return room;
}

double ControlGroups::cpu_quota() const {
  double cores = infinity;
  for (const fs::path& folder : group_folders(*this, ""))
    cores = std::min(cores, cores_of(kernel_number(folder / "cpu.max"), kernel_number(folder / "cpu.max", "", 1)));
  for (const fs::path& folder : group_folders(*this, "cpu"))
    cores = std::min(cores,
                     cores_of(kernel_number(folder / "cpu.cfs_quota_us"), kernel_number(folder / "cpu.cfs_period_us")));
  return cores;
}

}  // namespace foldwise
