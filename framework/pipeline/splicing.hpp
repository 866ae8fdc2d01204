// Takes a step's input features out of some rows, and puts the features that it made in their place. `given` holds the
// indices of the input features, in ascending order.
#pragma once

#include <foldwise/transform.hpp>

#include "data/feature_store.hpp"

namespace foldwise {

FeatureStore store_of(NewRows rows);

/// The `given` features of those rows.
FeatureStore excerpt(const FeatureStore& cells, std::span<const Index> rows, std::span<const Index> given);

/// Those rows without their `given` features, and with all of `made` where the first of them stood. The result is
/// sparse if any part of it was.
FeatureStore spliced(const FeatureStore& cells, std::span<const Index> rows, std::span<const Index> given,
                     const FeatureStore& made);

/// The same for a vector with one entry for each feature.
template <class T>
std::vector<T> spliced(const std::vector<T>& all, std::span<const Index> given, std::vector<T> made) {
  if (given.size() == all.size()) return made;
  std::vector<T> result(all.begin(), all.begin() + given.front());
  std::move(made.begin(), made.end(), std::back_inserter(result));
  auto next = given.begin();
  for (Index index = given.front(); index < std::ssize(all); ++index) {
    if (next != given.end() && *next == index) {
      ++next;
    } else {
      result.push_back(all[index]);
    }
  }
  return result;
}

}  // namespace foldwise
