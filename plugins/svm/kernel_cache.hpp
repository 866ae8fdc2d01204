#pragma once

#include <foldwise/context.hpp>

#include "kernel.hpp"

namespace foldwise::svm {

/// The distances or inner products between the points of one problem, which all its kernels share.
class Measures {
 public:
  /// Rows are computed in blocks of this many.
  static constexpr Index block_size = 8 * numerics::tile_height;

  Measures(Family family, numerics::Frame frame, FloatMatrix points);
  [[nodiscard]] Index count() const { return points_.rows(); }
  [[nodiscard]] double bytes_per_row() const { return static_cast<double>(padded(count()) * sizeof(float)); }

  /// Computes and stores the measures of all pairs of points. That makes `write_rows` faster, and changes no bit of
  /// what it writes.
  void tabulate(const Context& context);

  /// Writes the padded rows of the kernel matrix that belong to `points`.
  void write_rows(const Kernel& kernel, std::span<const Index> points, std::span<float* const> rows) const;

 private:
  void compute(numerics::Left some_points, std::span<float* const> rows) const;

  Family family_;
  numerics::Frame frame_;
  FloatMatrix points_;
  numerics::Panels panels_;
  FloatMatrix table_;
};

/// The most recently used rows of one kernel matrix.
class KernelCache {
 public:
  /// The rows take at most `bytes`, except that there is always room for two.
  KernelCache(const Measures& measures, double bytes);

  [[nodiscard]] Index capacity() const { return slots_.rows(); }

  /// Forgets every row, and keeps the memory.
  void reset(const Kernel& kernel);

  /// The rows of at most `capacity()` distinct points, valid until the next call.
  std::vector<const float*> rows(std::span<const Index> points, const Context& context);

 private:
  static constexpr Index absent = -1;

  /// The point whose row a slot holds.
  struct Tenant {
    Index point = absent;
    Index last_use = 0;
  };

  Indices stalest_slots(Index count);
  void admit(std::span<const Index> points, const Context& context);

  const Measures& measures_;
  Kernel kernel_;
  FloatMatrix slots_;
  Indices slot_of_point_;
  std::vector<Tenant> tenants_;
  Index clock_ = 0;
};

}  // namespace foldwise::svm
