#include "saved/expectations.hpp"

#include "saved/feature_ranges.hpp"

namespace foldwise {
namespace {

/// A value is far if it lies outside the range by more than the range's own length.
Expectation from_range(const FeatureRange& range) {
  Expectation expected{.basis = Expectation::Basis::range, .range = range, .typical_size = std::exp2(range.magnitude)};
  if (std::isnan(range.low)) return expected;
  const double margin = std::max(range.high - range.low, 1e-6 * std::abs(range.high));
  expected.near = {range.low - margin, range.high + margin};
  return expected;
}

/// A value is far if it lies over ten standard deviations from the mean. A mean of 0 with a deviation of 1 means that
/// the feature was not scaled, so nothing is known. The median stands for the typical size of the values, unless it is
/// close to 0 because they straddle 0 or are mostly 0.
Expectation from_moments(double mean, double deviation, double median) {
  if (!std::isfinite(deviation) || (mean == 0 && deviation == 1)) return {};
  Expectation expected{.basis = Expectation::Basis::moments,
                       .range = {.mean = mean},
                       .deviation = deviation,
                       .near = {mean - 10 * deviation, mean + 10 * deviation}};
  if (std::abs(median) > deviation / 5) {
    expected.range.magnitude = magnitude_of(median);
    expected.range.magnitude_deviation = 2;
    expected.range.nonzero = 30;
    expected.typical_size = std::abs(median);
  }
  return expected;
}

}  // namespace

std::vector<Expectation> expectations_of(const ModelFile& file) {
  const std::vector<Feature>& features = file.schema.features;
  const Preprocessing& learned = file.state.preprocessing;
  const bool has_moments = file.state.steps.empty() && learned.scales.size() == features.size() &&
                           learned.offsets.size() == features.size() && learned.fills.size() == features.size();
  std::vector<Expectation> expectations(features.size());
  for (std::size_t index = 0; index < features.size(); ++index) {
    if (!file.record.ranges.empty()) {
      expectations[index] = from_range(file.record.ranges[index]);
    } else if (has_moments && is_plain_number(features[index])) {
      expectations[index] = from_moments(learned.offsets[index], learned.scales[index], learned.fills[index]);
    }
  }
  return expectations;
}

}  // namespace foldwise
