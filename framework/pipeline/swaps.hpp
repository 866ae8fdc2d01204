// Makes rows in which one feature has another row's value, for permutation importance and for effects.
#pragma once

#include "data/feature_store.hpp"

namespace foldwise {

/// What is done to one row.
struct Swap {
  Index feature = -1;  ///< -1 leaves the row as it is.
  Index donor = 0;     ///< The row of the data that the value is taken from.
};

/// A copy of `rows`, with one swap each. It is sparse if the features are.
FeatureStore swapped_rows(const FeatureStore& features, std::span<const Index> rows, std::span<const Swap> swaps);

/// The same for a guest, which reads its own table. Each row has three columns: its number, the feature to swap, and
/// the donor's number.
FeatureStore swapped_rows_for_guest(const FeatureStore& numbers, std::span<const Index> rows,
                                    std::span<const Swap> swaps);

}  // namespace foldwise
