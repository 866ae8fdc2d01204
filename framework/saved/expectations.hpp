// What a model expects of each feature of new rows, from as much as its file says of the training rows.
#pragma once

#include "saved/model_file.hpp"

namespace foldwise {

struct Expectation {
  /// Format 1 has no ranges. It has the mean, the standard deviation and the median, unless nothing was scaled.
  enum class Basis : std::uint8_t { nothing, moments, range };

  Basis basis = Basis::nothing;
  FeatureRange range{};                ///< From moments, only its `mean` and what it says of magnitudes.
  double deviation = undefined;        ///< Of the moments.
  Interval near{-infinity, infinity};  ///< A value beyond this is far.
  double typical_size = undefined;     ///< 2 to the power of the range's magnitude.
};

/// One for each feature.
std::vector<Expectation> expectations_of(const ModelFile& file);

}  // namespace foldwise
