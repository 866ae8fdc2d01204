#pragma once

#include "measures.hpp"

namespace foldwise::svm {

/// The most recently used rows of one kernel matrix.
class KernelCache {
 public:
  /// The rows take at most `bytes`, except that there is always room for two.
  KernelCache(const Measures& measures, double bytes);

  [[nodiscard]] Index capacity() const { return capacity_; }

  /// Forgets every row, and keeps the memory.
  void reset(const Kernel& kernel);

  /// The rows of at most `capacity()` distinct points, valid until the next call.
  std::vector<const float*> rows(std::span<const Index> points, const Context& context);

 private:
  static constexpr Index absent = -1;

  /// The point whose row a slot holds.
  struct SlotUse {
    Index point = absent;
    Index last_use = 0;
  };

  [[nodiscard]] float* row_in(Index slot) const { return slots_.data() + slot * padded(measures_.count()); }
  Indices stalest_slots(Index count);
  void admit(std::span<const Index> points, const Context& context);

  const Measures& measures_;
  Kernel kernel_;
  Index capacity_;
  numerics::LargeArray slots_;
  Indices slot_of_point_;
  std::vector<SlotUse> slot_uses_;
  Index clock_ = 0;
};

}  // namespace foldwise::svm
