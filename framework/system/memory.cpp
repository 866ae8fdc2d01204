#include "system/memory.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <foldwise/errors.hpp>
#include <fstream>

#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

namespace fs = std::filesystem;

/// The number after `key` at the start of a line of a kernel file; with no key, the file's first number.
std::optional<double> kernel_number(const fs::path& file, std::string_view key = "") {
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    if (line.starts_with(key)) return parse_number(split_at(trim(std::string_view(line).substr(key.size())), ' ')[0]);
  }
  return std::nullopt;
}

struct GroupFiles {
  std::string_view controller;
  const char* root;
  const char* limit;
  const char* usage;
  const char* cache;  ///< The key in memory.stat of the part of the usage that the kernel can take back.
};

/// Each control group above this process may set a limit.
double group_room(const GroupFiles& files) {
  double room = infinity;
  std::ifstream stream("/proc/self/cgroup");
  for (std::string line; std::getline(stream, line);) {
    const std::vector<std::string> fields = split_at(line, ':');
    if (fields.size() != 3 || fields[1] != files.controller) continue;
    for (fs::path group = fs::path(fields[2]).relative_path();; group = group.parent_path()) {
      const fs::path folder = files.root / group;
      if (const auto limit = kernel_number(folder / files.limit)) {
        room = std::min(room, *limit - kernel_number(folder / files.usage).value_or(0) +
                                  kernel_number(folder / "memory.stat", files.cache).value_or(0));
      }
      if (group.empty()) break;
    }
  }
  return room;
}

double limit_room(int resource, std::string_view usage) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return infinity;
  return static_cast<double>(limit.rlim_cur) - 1024 * kernel_number("/proc/self/status", usage).value_or(0);
}

}  // namespace

double available_memory(double reserved) {
  return std::max(
      0.0, std::min({1024 * kernel_number("/proc/meminfo", "MemAvailable:").value_or(infinity),
                     group_room({"", "/sys/fs/cgroup", "memory.max", "memory.current", "file "}),
                     group_room({"memory", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
                                 "total_cache "}),
                     limit_room(RLIMIT_AS, "VmSize:") - reserved, limit_room(RLIMIT_DATA, "VmData:") - reserved}));
}

void require_memory(double bytes, std::string_view what, std::string_view remedy, double reserved) {
  if (bytes + reserved < 8e6) return;
  if (bytes < available_memory(reserved)) return;
  const double available = available_memory();
  throw InvalidInput(
      fmt::format("{} needs about {} of memory, but only {} is available (ulimit and control groups count).\n{}", what,
                  byte_text(bytes < available ? bytes + reserved : bytes), byte_text(available), remedy));
}

Buffer::Buffer(Index count) {
  // Huge pages take a five-hundredth of the page faults, which otherwise cost as much as filling the matrix.
  constexpr std::size_t huge_page = std::size_t{1} << 21U;
  const std::size_t bytes = std::max<Index>(count, 1) * sizeof(double);
  const std::size_t alignment = bytes < 2 * huge_page ? 64 : huge_page;
  values_.reset(static_cast<double*>(std::aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment)));
  if (!values_) throw std::bad_alloc();
  if (alignment == huge_page) madvise(values_.get(), bytes, MADV_HUGEPAGE);
}

}  // namespace foldwise
