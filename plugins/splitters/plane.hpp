// Where rows lie on a map, and which of them lie near others.
#pragma once

#include <foldwise/context.hpp>

namespace foldwise::splitters {

struct Place {
  double x = 0;
  double y = 0;
};

/// The rows that lie further than `distance` from each of the `tested` rows, in ascending order. It takes one search of
/// an R-tree for each row.
Indices rows_beyond(double distance, std::span<const Index> tested, std::span<const Place> places,
                    const Context& context);

}  // namespace foldwise::splitters
