#pragma once

#include <cstdlib>
#include <foldwise/rows.hpp>
#include <memory>
#include <string_view>

namespace foldwise {

/// The address space that a thread maps for OpenBLAS, which spins if it cannot have it, and for its own heap and stack.
inline constexpr double thread_reservation = 220e6;

/// The bytes that this process can still take: the least of what the machine, its control groups and its own limits
/// allow. `reserved` is address space that will be mapped but hardly touched, which counts only against ulimit.
double available_memory(double reserved = 0);

/// Throws InvalidInput, "WHAT needs about ... REMEDY", if there is too little.
void require_memory(double bytes, std::string_view what, std::string_view remedy, double reserved = 0);

/// Gives the whole pages of that memory back to the system, which `free` need not do. Their content is lost.
void release_pages(const void* start, std::size_t bytes);

/// Doubles that start with no value, so that threads touch their pages first, and in parallel.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(Index count);

  [[nodiscard]] double* data() const { return values_.get(); }

 private:
  struct Free {
    void operator()(double* values) const { std::free(values); }
  };

  std::unique_ptr<double, Free> values_;
};

}  // namespace foldwise
