#include "kernel_cache.hpp"

#include <algorithm>

namespace foldwise::svm {

KernelCache::KernelCache(const Measures& measures, double bytes)
    : measures_(measures),
      capacity_(
          static_cast<Index>(std::min<double>(std::max(bytes / measures.bytes_per_row(), 2.0), measures.count()))),
      slots_(capacity_ * padded(measures.count())) {}

void KernelCache::reset(const Kernel& kernel) {
  kernel_ = kernel;
  slot_of_point_.assign(measures_.count(), absent);
  slot_uses_.clear();
}

std::vector<const float*> KernelCache::rows(std::span<const Index> points, const Context& context) {
  ++clock_;
  Indices missing;
  for (const Index point : points) {
    if (slot_of_point_[point] == absent) {
      missing.push_back(point);
    } else {
      slot_uses_[slot_of_point_[point]].last_use = clock_;
    }
  }
  admit(missing, context);
  std::vector<const float*> found(points.size());
  for (Index at = 0; at < std::ssize(points); ++at) found[at] = row_in(slot_of_point_[points[at]]);
  return found;
}

/// The `count` slots to fill next: unused ones first, then the least recently used.
Indices KernelCache::stalest_slots(Index count) {
  const Index used = std::ssize(slot_uses_);
  slot_uses_.resize(std::min(used + count, capacity()));
  Indices slots = first_indices(std::ssize(slot_uses_));
  if (used + count <= capacity()) return {slots.begin() + used, slots.end()};
  std::nth_element(slots.begin(), slots.begin() + count - 1, slots.end(),
                   [&](Index a, Index b) { return slot_uses_[a].last_use < slot_uses_[b].last_use; });
  slots.resize(count);
  return slots;
}

/// Computes the rows of points that are not in the cache.
void KernelCache::admit(std::span<const Index> points, const Context& context) {
  if (points.empty()) return;
  std::vector<float*> rows;
  for (const Index slot : stalest_slots(std::ssize(points))) {
    if (slot_uses_[slot].point != absent) slot_of_point_[slot_uses_[slot].point] = absent;
    slot_uses_[slot] = {points[rows.size()], clock_};
    slot_of_point_[slot_uses_[slot].point] = slot;
    rows.push_back(row_in(slot));
  }
  context.parallel_for(numerics::pieces(std::ssize(points), Measures::block_size), [&](Index block) {
    context.throw_if_cancelled();
    const Index first = block * Measures::block_size;
    const Index count = std::min(Measures::block_size, std::ssize(points) - first);
    measures_.write_rows(kernel_, points.subspan(first, count), std::span(rows).subspan(first, count));
  });
}

}  // namespace foldwise::svm
