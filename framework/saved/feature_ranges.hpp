// Summarizes each feature of the training rows, so that InputWatch can compare new rows with them.
#pragma once

#include <bit>
#include <cmath>

#include "data/data.hpp"
#include "saved/training_record.hpp"

namespace foldwise {

inline bool is_plain_number(const Feature& feature) {
  return !feature.categorical && feature.content == Content::plain;
}

/// Approximates log2 |x| to within 0.09: for |x| = 2^e (1 + m) it gives e + m. It is cheap enough for every cell of a
/// stream. `value` must not be 0. Saved models hold means of it, so the formula must not change.
inline double magnitude_of(double value) {
  return static_cast<double>(std::bit_cast<std::int64_t>(std::abs(value))) * 0x1p-52 - 1023;
}

/// One range for each feature, from the data's own rows and ignoring weights. Empty beyond 10,000 features.
std::vector<FeatureRange> measure_ranges(const Data& data);

}  // namespace foldwise
