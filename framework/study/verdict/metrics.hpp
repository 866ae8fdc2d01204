// Losses that are reported beside the study's own, and that change nothing else.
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

/// Of one model's predictions on the estimator's splits. It is undefined if they lack what the metric needs.
Measure measure_metric(const Study& study, const Resampling& resampling, const Metric& metric,
                       std::span<const Predictions> predictions, const std::string& model);

/// CompareResult::ranking, whatever metrics were asked for. The baseline has been tested already.
std::optional<CompareResult::Ranking> ranking_of(const Study& study, const Resampling& resampling,
                                                 std::span<const std::vector<Predictions>> predictions,
                                                 const CompareResult& result);

}  // namespace foldwise
