#pragma once

#include <sys/mman.h>

#include <cstdlib>
#include <foldwise/rows.hpp>
#include <memory>
#include <new>

namespace foldwise::numerics {

/// An uninitialized array of floats, aligned to a cache line. From 2 MB on it asks for huge pages, because with small
/// pages the page faults take as long as filling the array.
class LargeArray {
 public:
  LargeArray() = default;
  explicit LargeArray(Index size) : size_(size) {
    constexpr std::size_t huge_page = std::size_t{1} << 21U;
    const std::size_t bytes = (size + 1) * sizeof(float);
    const std::size_t alignment = bytes < huge_page ? 64 : huge_page;
    values_.reset(static_cast<float*>(std::aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment)));
    if (!values_) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    if (alignment == huge_page) madvise(values_.get(), bytes, MADV_HUGEPAGE);
#endif
  }

  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] float* data() const { return values_.get(); }

 private:
  struct Free {
    void operator()(float* values) const { std::free(values); }
  };

  Index size_ = 0;
  std::unique_ptr<float, Free> values_;
};

}  // namespace foldwise::numerics
