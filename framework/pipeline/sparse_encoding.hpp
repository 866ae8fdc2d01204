#pragma once

#include "pipeline/encoder.hpp"

namespace foldwise {

/// Encodes rows of sparse `cells` and keeps them sparse. Centring would fill in the zeros, so the offsets and the
/// scales travel beside the entries, for the model to apply. If no entry has to change, none is copied. Returns nothing
/// if the rows would hold a gap or a category's code, which sparse rows cannot.
std::optional<EncodedRows> encode_sparsely(const std::vector<Feature>& features, const Preprocessing& learned,
                                           const FeatureStore& cells, std::span<const Index> rows);

}  // namespace foldwise
