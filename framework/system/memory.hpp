#pragma once

#include <cstdlib>
#include <foldwise/rows.hpp>
#include <memory>
#include <string_view>

namespace foldwise {

/// The bytes of address space that each thread maps for its stack, its heap and OpenBLAS's buffers. OpenBLAS loops
/// forever if its mapping fails, so this is checked in advance.
inline constexpr double thread_reservation = 220e6;

/// The bytes that this process can still allocate: the least of the machine's free memory, the room in its control
/// groups and its ulimits. `reserved` is address space that will be mapped but hardly touched, so it counts only
/// against the ulimits.
double available_memory(double reserved = 0);

/// Throws InvalidInput, "WHAT needs about ... REMEDY", if there is too little.
void require_memory(double bytes, std::string_view what, std::string_view remedy, double reserved = 0);

/// Returns the whole pages inside this range to the system, which `free` need not do. Their content is lost.
void release_pages(const void* start, std::size_t bytes);

/// An aligned array of doubles that is not initialized, so that the threads which fill it take its page faults in
/// parallel.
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
