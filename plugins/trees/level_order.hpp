#pragma once

#include "histogram.hpp"

namespace foldwise::trees {

/// Regularization for the levels of a category, since a level with few rows can have an extreme mean by chance.
struct LevelSmoothing {
  float hessian = 0;        ///< Is added to each level's hessian, which draws its mean towards the node's.
  std::int32_t fewest = 1;  ///< A level of fewer rows is taken to have the node's mean.
};

/// Sorts the levels of a category by their mean gradient. The best of the 2^(m - 1) ways to part m levels is then one
/// of the m - 1 cuts of that order (Fisher 1958), so that a category can be searched as a column of numbers is.
class LevelOrder {
 public:
  explicit LevelOrder(Index most_bins);

  /// The levels that hold rows, with the gaps as one more level. The view lasts until the next call.
  RunningSums sort(const RunningSums& sums, const LevelSmoothing& smoothing);

 private:
  struct Level {
    Sums sums{};
    Bin bin = 0;
  };

  Index list_levels(const RunningSums& sums);
  void order_few(Index count);
  void order_many(Index count);

  std::vector<Level> levels_;
  std::vector<std::int32_t> keys_;
  std::vector<std::uint32_t> order_;
  RunningSumsBuffer sorted_;
};

}  // namespace foldwise::trees
