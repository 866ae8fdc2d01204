#pragma once

#include <foldwise/rows.hpp>
#include <numeric>

namespace foldwise::statistics {

template <class Sequence>
double count_of(const Sequence& values) {
  return static_cast<double>(values.size());
}

inline double square(double value) { return value * value; }

inline double sum(std::span<const double> values) { return std::accumulate(values.begin(), values.end(), 0.0); }

inline double mean(std::span<const double> values) { return sum(values) / count_of(values); }

inline std::vector<double> in_units_of(double unit, std::vector<double> values) {
  for (double& value : values) value /= unit;
  return values;
}

inline double sum_of_squares(std::span<const double> values, double centre = 0) {
  double total = 0;
  for (const double value : values) total += square(value - centre);
  return total;
}

inline double sample_variance(std::span<const double> values) {
  return values.size() < 2 ? undefined : sum_of_squares(values, mean(values)) / (count_of(values) - 1);
}

inline std::vector<double> weights_of(const Rows& rows) {
  if (!rows.weights.empty()) return {rows.weights.begin(), rows.weights.end()};
  std::vector<double> ones(rows.count(), 1.0);
  return ones;
}

/// The rows' weights, times `inside` in the class `label` and times `outside` in the others.
inline std::vector<double> class_weights(const Rows& rows, Index label, double inside, double outside) {
  std::vector<double> weights = weights_of(rows);
  for (Index row = 0; row < rows.count(); ++row) weights[row] *= rows.label(row) == label ? inside : outside;
  return weights;
}

/// Each row's influence w (value - centre) / sum(w). The influences add up to the weighted mean minus `centre`.
inline std::vector<double> influences(const Rows& rows, std::span<const double> values, double centre) {
  std::vector<double> shares = weights_of(rows);
  const double total_weight = sum(shares);
  for (Index row = 0; row < rows.count(); ++row) shares[row] *= (values[row] - centre) / total_weight;
  return shares;
}

}  // namespace foldwise::statistics
