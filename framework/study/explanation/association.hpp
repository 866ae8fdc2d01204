// How closely columns go together, on a sample of the rows.
#pragma once

#include "data/data.hpp"

namespace foldwise {

/// The `most` features that are most strongly associated with `outputs`, in the data's order. `outputs` has one number
/// for each of the `rows`.
Indices likely_features(const Data& data, std::span<const Index> rows, std::span<const double> outputs, Index most);

/// Groups the `features` into sets of two or more, in which each is strongly associated with the first. The sets and
/// their members keep the order of `features`.
std::vector<Indices> related_features(const Data& data, std::span<const Index> rows, const Indices& features);

}  // namespace foldwise
