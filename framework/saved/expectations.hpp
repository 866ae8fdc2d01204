// The values that a model expects in each feature of new rows, derived from what its file records of the training rows.
#pragma once

#include "saved/model_file.hpp"

namespace foldwise {

struct Expectation {
  /// What the file records. Format 1 has no ranges, but its scaling and imputation give the mean, the standard
  /// deviation and the median, unless scaling was off.
  /// Scale::range leaves the middle and half the length of the range in place of the first two.
  enum class Basis : std::uint8_t { nothing, moments, range };

  Basis basis = Basis::nothing;
  FeatureRange range{};                ///< With Basis::moments, only `mean` and the magnitudes are set.
  double deviation = undefined;        ///< The standard deviation, with Basis::moments.
  Interval near{-infinity, infinity};  ///< A value outside this interval counts as "far".
  double typical_size = undefined;     ///< The geometric mean of |x|, or with Basis::moments |median|.
};

/// One for each feature.
std::vector<Expectation> expectations_of(const ModelFile& file);

}  // namespace foldwise
