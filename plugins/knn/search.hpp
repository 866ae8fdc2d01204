#pragma once

#include <algorithm>
#include <array>
#include <foldwise/context.hpp>
#include <foldwise/eigen.hpp>

namespace foldwise::knn {

/// Ordered by distance, and of equally distant rows the earlier comes first.
struct Neighbour {
  double squared_distance = 0;
  Index row = 0;

  bool operator<(const Neighbour& other) const {
    return squared_distance < other.squared_distance || (squared_distance == other.squared_distance && row < other.row);
  }
};

/// Writes the first rows in that order. `candidates` come in rising order of row. A short list is ranked by counting,
/// which has no branch to mispredict.
inline void write_nearest(std::vector<Neighbour>& candidates, std::span<Index> nearest) {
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

/// The distance that decides. There is one compiled copy, so that every search rounds alike and finds the same ties.
[[gnu::noinline]] inline double squared_distance(std::span<const double> a, std::span<const double> b) {
  return (as_eigen(a) - as_eigen(b)).squaredNorm();
}

/// Finds the exact nearest rows of a matrix that outlives it. Threads share it.
class Search {
 public:
  virtual ~Search() = default;

  /// For each query in turn, its `k` nearest rows, the nearest first.
  [[nodiscard]] virtual Indices nearest(const Matrix& queries, Index k, const Context& context) const = 0;
};

}  // namespace foldwise::knn
