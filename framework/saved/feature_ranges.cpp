#include "saved/feature_ranges.hpp"

#include <algorithm>
#include <array>

#include "pipeline/for_each_cell.hpp"

namespace foldwise {
namespace {

constexpr Index most_measured_features = 10'000;
/// The cap on a tail index, and the index of a tail with too few values to estimate one.
constexpr double heaviest_tail = 1;

/// The highest values so far, in falling order.
class Tail {
 public:
  static constexpr Index size = 11;

  Tail() { values_.fill(-infinity); }

  void add(double value) {
    if (value <= values_.back()) return;
    const auto place = std::ranges::upper_bound(values_, value, std::greater());
    std::shift_right(place, values_.end(), 1);
    *place = value;
  }

  [[nodiscard]] double highest() const { return values_.front(); }

  /// Hill's estimator: the mean of log(distance / the smallest distance), with distances measured from `centre`.
  [[nodiscard]] double hill_index(double centre) const {
    if (!(values_.back() > centre)) return heaviest_tail;
    double sum = 0;
    for (const double value : values_) sum += std::log((value - centre) / (values_.back() - centre));
    return std::min(sum / (size - 1), heaviest_tail);
  }

 private:
  std::array<double, size> values_{};
};

struct FeatureSums {
  Index cells = 0;
  Index gaps = 0;
  Index nonzero = 0;
  double values = 0;
  double magnitudes = 0;
  double squared_magnitudes = 0;
  Tail upper{};
  Tail lower{};  ///< Holds the negated values.

  void add(double value) {
    ++cells;
    if (std::isnan(value)) {
      ++gaps;
      return;
    }
    upper.add(value);
    lower.add(-value);
    if (value == 0) return;
    ++nonzero;
    values += value;
    const double magnitude = magnitude_of(value);
    magnitudes += magnitude;
    squared_magnitudes += magnitude * magnitude;
  }
};

FeatureRange range_of(const Feature& feature, FeatureSums sums, Index rows) {
  FeatureRange range{.gap_share = static_cast<double>(sums.gaps) / static_cast<double>(rows)};
  if (!is_plain_number(feature) || sums.gaps == rows) return range;
  for (Index zeros = std::min(rows - sums.cells, Tail::size); zeros > 0; --zeros) sums.add(0);
  range.low = -sums.lower.highest();
  range.high = sums.upper.highest();
  range.mean = std::clamp(sums.values / static_cast<double>(rows - sums.gaps), range.low, range.high);
  range.low_tail = sums.lower.hill_index(-range.mean);
  range.high_tail = sums.upper.hill_index(range.mean);
  range.nonzero = sums.nonzero;
  if (sums.nonzero == 0) return range;
  const auto count = static_cast<double>(sums.nonzero);
  range.magnitude = sums.magnitudes / count;
  range.magnitude_deviation =
      std::sqrt(std::max(sums.squared_magnitudes / count - range.magnitude * range.magnitude, 0.0));
  return range;
}

}  // namespace

std::vector<FeatureRange> measure_ranges(const Data& data) {
  if (data.feature_count() > most_measured_features) return {};
  std::vector<FeatureSums> sums(data.feature_count());
  for (Index row = 0; row < data.own_rows; ++row)
    for_each_cell(data.features.matrix(), row, [&](Index feature, double value) { sums[feature].add(value); });
  std::vector<FeatureRange> ranges;
  for (const Feature& feature : data.schema.features)
    ranges.push_back(range_of(feature, sums[ranges.size()], data.own_rows));
  return ranges;
}

}  // namespace foldwise
