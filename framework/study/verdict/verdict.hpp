// From each model's predictions on the splits to the table of `compare` and `assess`.
#pragma once

#include "study/verdict/resampling.hpp"

namespace foldwise {

struct Metric {
  std::string name;
  Instance loss;
  bool typed;
};

/// The user's metrics, or else those that suit the data.
std::vector<Metric> plan_metrics(const Study& study);
Outputs needs_of(std::span<const Metric> metrics);

/// `result.models` have their names, and their failures if any. `predictions` has, for each that did not fail, one
/// entry for each of the resampling's splits. Fills in their errors and metrics, the comparisons and the choice.
void reach_verdict(const Study& study, const Resampling& resampling, std::span<const Metric> metrics,
                   std::span<const std::vector<Predictions>> predictions, CompareResult& result);

/// Holm (1979). NaN entries are no part of the family, and stay NaN.
std::vector<double> holm_adjusted(std::span<const double> p);

}  // namespace foldwise
