#pragma once

#include <algorithm>
#include <cmath>
#include <foldwise/random.hpp>

namespace foldwise::trees {

/// The nearest whole number to a share of `count`, but at least one if there is any.
inline Index share_of(Index count, double share) {
  return std::min(count, std::max<Index>(std::llround(share * static_cast<double>(count)), 1));
}

/// Moves `count` of the columns, drawn without replacement, to the front, and returns them.
inline std::span<Index> draw_columns(std::span<Index> columns, Index count, Random& random) {
  for (Index drawn = 0; drawn < count; ++drawn)
    std::swap(columns[drawn], columns[drawn + random.below(std::ssize(columns) - drawn)]);
  return columns.first(count);
}

}  // namespace foldwise::trees
