// How closely columns go together, on a sample of the rows.
#pragma once

#include "data/data.hpp"

namespace foldwise {

/// At most `most` of the features, in order: those that go most closely with the `outputs`, which are one a row.
Indices likely_features(const Data& data, std::span<const Index> rows, std::span<const double> outputs, Index most);

/// Sets of `features`, each of which is strongly associated with the first of its set. All keep their order.
std::vector<Indices> related_features(const Data& data, std::span<const Index> rows, const Indices& features);

}  // namespace foldwise
