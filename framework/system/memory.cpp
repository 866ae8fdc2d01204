#include "system/memory.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <foldwise/errors.hpp>

#include "system/control_groups.hpp"
#include "text/numbers.hpp"

namespace foldwise {
namespace {

double limit_room(int resource, std::string_view usage) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return infinity;
  return static_cast<double>(limit.rlim_cur) - 1024 * kernel_number("/proc/self/status", usage).value_or(0);
}

}  // namespace

double available_memory(double reserved) {
  return std::max(0.0, std::min({1024 * kernel_number("/proc/meminfo", "MemAvailable:").value_or(infinity),
                                 ControlGroups().memory_room(), limit_room(RLIMIT_AS, "VmSize:") - reserved,
                                 limit_room(RLIMIT_DATA, "VmData:") - reserved}));
}

void require_memory(double bytes, std::string_view what, std::string_view remedy, double reserved) {
  if (bytes + reserved < 8e6) return;
  if (bytes < available_memory(reserved)) return;
  const double available = available_memory();
  throw InvalidInput(
      fmt::format("{} needs about {} of memory, but only {} is available (ulimit and control groups count).\n{}", what,
                  byte_text(bytes < available ? bytes + reserved : bytes), byte_text(available), remedy));
}

void release_pages(const void* start, std::size_t bytes) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  void* first = const_cast<void*>(start);
  if (std::align(page, page, first, bytes) != nullptr) madvise(first, bytes / page * page, MADV_DONTNEED);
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
