#include "search.hpp"

#include <algorithm>
#include <array>
#include <foldwise/eigen.hpp>
#include <utility>
#include <xsimd/xsimd.hpp>

namespace foldwise::knn {

void write_nearest(std::vector<Neighbour>& candidates, std::span<Index> nearest) {
  constexpr Index short_list = 128;
  const Index count = std::ssize(candidates);
  if (count > short_list) {
    std::partial_sort(candidates.begin(), candidates.begin() + std::ssize(nearest), candidates.end());
    for (Index rank = 0; rank < std::ssize(nearest); ++rank) nearest[rank] = candidates[rank].row;
    return;
  }
  std::array<double, short_list> distances{};
  for (Index index = 0; index < count; ++index) distances[index] = candidates[index].squared_distance;
  std::array<Index, short_list> ranks{};
  for (Index other = 0; other < count; ++other) {
    const double distance = distances[other];
    for (Index index = 0; index < (count + 3) / 4 * 4; ++index) ranks[index] += distance < distances[index] ? 1 : 0;
  }
  std::array<std::uint8_t, short_list> earlier_ties{};
  for (Index index = 0; index < count; ++index) {
    const Index rank = ranks[index] + earlier_ties[ranks[index]]++;
    if (rank < std::ssize(nearest)) nearest[rank] = candidates[index].row;
  }
}

/// The order of the additions decides the rounding, and so which of two equally distant rows counts as nearer. The
/// vectors are at most four wide, so that a saved model finds the same neighbours with AVX-512 as with AVX2.
double squared_distance(std::span<const double> a, std::span<const double> b) {
  constexpr Index width = std::min<Index>(4, xsimd::batch<double>::size);
  using Some = Eigen::Array<double, width, 1>;
  const auto squares = [&](Index at) { return (Some::Map(&a[at]) - Some::Map(&b[at])).square(); };
  const Index count = std::ssize(a);
  Some even = Some::Zero();
  Some odd = even;
  Index at = 0;
  for (; at + 2 * width <= count; at += 2 * width) {
    even += squares(at);
    odd += squares(at + width);
  }
  even += odd;
  if (at + width <= count) even += squares(std::exchange(at, at + width));
  double sum = even.sum();
  for (; at < count; ++at) sum += (a[at] - b[at]) * (a[at] - b[at]);
  return sum;
}

}  // namespace foldwise::knn
