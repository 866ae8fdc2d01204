#pragma once

#include "pipeline/encoder.hpp"

namespace foldwise {

/// Encodes those rows of sparse `cells` without storing their zeros: the offsets and the scales go beside the entries.
/// Where no entry needs to change, none is copied. Gives nothing if the rows would hold a gap or a category's code,
/// which sparse rows must not.
std::optional<EncodedRows> encode_sparsely(const std::vector<Feature>& features, const Preprocessing& learned,
                                           const FeatureStore& cells, std::span<const Index> rows);

}  // namespace foldwise
