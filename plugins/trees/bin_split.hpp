#pragma once

#include "bins.hpp"

namespace foldwise::trees {

/// A way to part a node's rows by the bins of one column.
struct BinSplit {
  /// No gain is this low, so it marks a node for which no split was found.
  static constexpr float no_gain = -1;

  float gain = no_gain;
  Index column = 0;
  bool gaps_go_right = false;
  /// Of numbers: the node's rows up to the first bin go left, and those from the second go right.
  Bin last_left = 0;
  Bin first_right = 0;
  /// Of a category: the levels that go right, without the gaps. All others go left, which is the side with more rows.
  std::vector<Bin> right_bins{};

  [[nodiscard]] bool exists() const { return gain > no_gain; }
};

}  // namespace foldwise::trees
