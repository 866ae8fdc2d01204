#pragma once

#include "bins.hpp"

namespace foldwise::trees {

/// A split of a node's rows by the bins of one column.
struct BinSplit {
  /// No gain is this low, so it marks a node for which no split was found.
  static constexpr float no_gain = -1;

  float gain = no_gain;
  Index column = 0;
  bool gaps_go_right = false;
  /// For a numeric column, the bins up to `last_left` go left, and those from `first_right` on go right. The node has
  /// no rows in the bins between them.
  Bin last_left = 0;
  Bin first_right = 0;
  /// For a category, the levels that go right, without the gap bin. All others go left, the side with more rows.
  std::vector<Bin> right_bins{};

  [[nodiscard]] bool exists() const { return gain > no_gain; }
};

}  // namespace foldwise::trees
