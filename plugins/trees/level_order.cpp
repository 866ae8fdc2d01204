#include "level_order.hpp"

#include <algorithm>
#include <bit>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <numeric>

namespace foldwise::trees {
namespace {

/// Up to this many levels are ranked by counting. It is a power of two.
constexpr std::int32_t few_levels = 64;

/// Integers that are ordered as the floats are.
std::int32_t ordered_bits(float value) {
  const auto bits = std::bit_cast<std::int32_t>(value);
  return bits ^ (bits >> 31 & std::numeric_limits<std::int32_t>::max());
}

}  // namespace

LevelOrder::LevelOrder(Index most_bins)
    : levels_(most_bins + 1), keys_(most_bins + lanes), order_(most_bins + lanes), sorted_(most_bins) {}

RunningSums LevelOrder::sort(const RunningSums& sums, const LevelSmoothing& smoothing) {
  const Index count = list_levels(sums);
  const float mean = static_cast<float>(sums.total().gradient) / static_cast<float>(sums.total().hessian);
  for (Index level = 0; level < count; ++level) {
    const auto [gradient, hessian, rows] = levels_[level].sums;
    const float excess = (gradient - mean * hessian) / (hessian + smoothing.hessian);
    keys_[level] = ordered_bits(excess) & (rows >= smoothing.fewest ? ~0 : 0);
  }
  if (count <= few_levels) {
    order_few(count);
  } else {
    order_many(count);
  }
  return sorted_.build([&](const auto& append) {
    for (const std::uint32_t level : std::span(order_).first(count)) append(levels_[level].bin, levels_[level].sums);
  });
}

Index LevelOrder::list_levels(const RunningSums& sums) {
  Index count = 0;
  Sums before;
  for (Index position = 0; position < sums.size; ++position) {
    const Sums after = sums.up_to(position);
    levels_[count] = {{after.gradient - before.gradient, after.hessian - before.hessian, after.count - before.count},
                      sums.bin(position)};
    count += after.count > before.count ? 1 : 0;
    before = after;
  }
  return count;
}

/// A level's rank is the number of smaller keys. That is quadratic, but has no branch to mispredict.
void LevelOrder::order_few(Index count) {
  // The level's number replaces the lowest bits of its key, so that no two keys are equal.
  for (std::int32_t level = 0; level < count; ++level) keys_[level] = (keys_[level] & -few_levels) | level;
  for (Index first = 0; first < count; first += lanes) {
    const Integers keys = load(&keys_[first]);
    Integers smaller(0);
    for (Index other = 0; other < count; ++other)
      smaller += xsimd::select(Integers(keys_[other]) < keys, Integers(1), Integers(0));
    const auto ranks = as_array(smaller);
    for (Index level = first; level < std::min(count, first + lanes); ++level) order_[ranks[level - first]] = level;
  }
}

void LevelOrder::order_many(Index count) {
  const auto order = std::span(order_).first(count);
  const auto unique_key = [&](std::uint32_t level) {
    return std::int64_t{keys_[level]} * (std::int64_t{1} << 32) + level;
  };
  std::iota(order.begin(), order.end(), 0);
  boost::sort::pdqsort_branchless(order.begin(), order.end(),
                                  [&](std::uint32_t a, std::uint32_t b) { return unique_key(a) < unique_key(b); });
}

}  // namespace foldwise::trees
