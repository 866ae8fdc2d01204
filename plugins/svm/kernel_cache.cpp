#include "kernel_cache.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <memory>

namespace foldwise::svm {
namespace {

/// An uninitialized matrix, on huge pages if the system grants them. With small pages, the page faults cost as much as
/// filling the matrix does.
FloatMatrix large_matrix(Index rows, Index columns) {
  FloatMatrix matrix(rows, columns);
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = std::size_t{1} << 21U;
  void* start = matrix.data();
  std::size_t bytes = matrix.size() * sizeof(float);
  if (std::align(huge_page, huge_page, start, bytes) != nullptr)
    madvise(start, bytes - bytes % huge_page, MADV_HUGEPAGE);
#endif
  return matrix;
}

}  // namespace

Measures::Measures(Family family, numerics::Frame frame, FloatMatrix points)
    : family_(family), frame_(std::move(frame)), points_(std::move(points)), panels_(points_) {}

void Measures::tabulate(const Context& context) {
  table_ = large_matrix(count(), padded(count()));
  context.parallel_for(numerics::pieces(count(), block_size), [&](Index block) {
    context.throw_if_cancelled();
    const Index first = block * block_size;
    std::vector<float*> rows;
    for (Index row = first; row < std::min(first + block_size, count()); ++row) rows.push_back(&table_(row, 0));
    compute(numerics::Left::rows_of(points_, first, std::ssize(rows)), rows);
  });
}

void Measures::write_rows(const Kernel& kernel, std::span<const Index> points, std::span<float* const> rows) const {
  const bool tabulated = table_.size() > 0;
  for (Index first = 0; first < std::ssize(points); first += numerics::tile_height) {
    const Index height = std::min(numerics::tile_height, std::ssize(points) - first);
    if (!tabulated) {
      const FloatMatrix chosen = points_(points.subspan(first, height), Eigen::all);
      compute(numerics::Left::rows_of(chosen, 0, height), rows.subspan(first));
    }
    for (Index at = first; at < first + height; ++at) {
      kernel.apply(frame_, tabulated ? &table_(points[at], 0) : rows[at], padded(count()), rows[at]);
    }
  }
}

void Measures::compute(numerics::Left some_points, std::span<float* const> rows) const {
  measure(family_, some_points, panels_.slice(0, count()), points_.cols(),
          [rows](Index row, Index column, Floats sums) { numerics::store(rows[row] + column, sums); });
}

KernelCache::KernelCache(const Measures& measures, double bytes)
    : measures_(measures),
      slots_(large_matrix(
          static_cast<Index>(std::min<double>(std::max(bytes / measures.bytes_per_row(), 2.0), measures.count())),
          padded(measures.count()))) {}

void KernelCache::reset(const Kernel& kernel) {
  kernel_ = kernel;
  slot_of_point_.assign(measures_.count(), absent);
  tenants_.clear();
}

std::vector<const float*> KernelCache::rows(std::span<const Index> points, const Context& context) {
  ++clock_;
  Indices missing;
  for (const Index point : points) {
    if (slot_of_point_[point] == absent) {
      missing.push_back(point);
    } else {
      tenants_[slot_of_point_[point]].last_use = clock_;
    }
  }
  admit(missing, context);
  std::vector<const float*> found(points.size());
  for (Index at = 0; at < std::ssize(points); ++at) found[at] = &slots_(slot_of_point_[points[at]], 0);
  return found;
}

/// The `count` slots to fill next: unused ones first, then the least recently used.
Indices KernelCache::stalest_slots(Index count) {
  const Index used = std::ssize(tenants_);
  tenants_.resize(std::min(used + count, capacity()));
  Indices slots = first_indices(std::ssize(tenants_));
  if (used + count <= capacity()) return {slots.begin() + used, slots.end()};
  std::nth_element(slots.begin(), slots.begin() + count - 1, slots.end(),
                   [&](Index a, Index b) { return tenants_[a].last_use < tenants_[b].last_use; });
  slots.resize(count);
  return slots;
}

/// Computes the rows of points that are not in the cache.
void KernelCache::admit(std::span<const Index> points, const Context& context) {
  if (points.empty()) return;
  std::vector<float*> rows;
  for (const Index slot : stalest_slots(std::ssize(points))) {
    if (tenants_[slot].point != absent) slot_of_point_[tenants_[slot].point] = absent;
    tenants_[slot] = {points[rows.size()], clock_};
    slot_of_point_[tenants_[slot].point] = slot;
    rows.push_back(&slots_(slot, 0));
  }
  context.parallel_for(numerics::pieces(std::ssize(points), Measures::block_size), [&](Index block) {
    context.throw_if_cancelled();
    const Index first = block * Measures::block_size;
    const Index count = std::min(Measures::block_size, std::ssize(points) - first);
    measures_.write_rows(kernel_, points.subspan(first, count), std::span(rows).subspan(first, count));
  });
}

}  // namespace foldwise::svm
