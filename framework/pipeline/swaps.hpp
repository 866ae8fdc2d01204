// Rows with one feature taken from another row, which show what a model relies on.
#pragma once

#include "data/feature_store.hpp"

namespace foldwise {

/// What is done to one row.
struct Swap {
  Index feature = -1;  ///< -1 leaves the row as it is.
  Index donor = 0;     ///< The row of the data whose value it gets.
};

/// A copy of `rows`, with one swap each. It is sparse if the features are.
FeatureStore swapped_rows(const FeatureStore& features, std::span<const Index> rows, std::span<const Swap> swaps);

/// The same for a guest, whose one feature is the number of the row. It is given the swap in two further columns.
FeatureStore swapped_rows_for_guest(const FeatureStore& numbers, std::span<const Index> rows,
                                    std::span<const Swap> swaps);

}  // namespace foldwise
