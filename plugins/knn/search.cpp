#include "search.hpp"

#include <algorithm>
#include <array>
#include <foldwise/eigen.hpp>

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

double squared_distance(std::span<const double> a, std::span<const double> b) {
  return (as_eigen(a) - as_eigen(b)).squaredNorm();
}

}  // namespace foldwise::knn
