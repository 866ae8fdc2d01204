#pragma once

#include <foldwise/context.hpp>

namespace foldwise::knn {

/// Ordered by distance, and of equally distant rows the earlier comes first.
struct Neighbour {
  double squared_distance = 0;
  Index row = 0;

  bool operator<(const Neighbour& other) const {
    return squared_distance < other.squared_distance || (squared_distance == other.squared_distance && row < other.row);
  }
};

/// Fills `nearest` with the rows of the nearest candidates, in the order of Neighbour. `candidates` must be sorted by
/// row, and may be reordered. A short list is ranked by counting, for each candidate, the nearer ones, which avoids the
/// mispredicted branches of a sort.
void write_nearest(std::vector<Neighbour>& candidates, std::span<Index> nearest);

/// The distance by which neighbours are ranked. It is never inlined, so that every search rounds it alike and finds the
/// same ties.
[[gnu::noinline]] double squared_distance(std::span<const double> a, std::span<const double> b);

/// Finds the exact nearest rows of a matrix that outlives it. Threads share it.
class Search {
 public:
  virtual ~Search() = default;

  /// For each query in turn, its `k` nearest rows, the nearest first.
  [[nodiscard]] virtual Indices nearest(const Matrix& queries, Index k, const Context& context) const = 0;
};

}  // namespace foldwise::knn
