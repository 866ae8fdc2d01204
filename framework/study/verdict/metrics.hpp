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

/// The metric of one model's predictions on the estimator's splits. It is undefined if the metric needs scores or
/// probabilities that they lack.
Measure measure_metric(const Study& study, const Resampling& resampling, const Metric& metric,
                       std::span<const Predictions> predictions, const std::string& model);

/// The best AUC, for a study whose error rate may hide a useful model: one of two classes is rare, or the baseline was
/// not beaten although some model ranks better than chance. `result.beats_baseline` must have been set.
std::optional<CompareResult::Ranking> ranking_of(const Study& study, const Resampling& resampling,
                                                 std::span<const std::vector<Predictions>> predictions,
                                                 const CompareResult& result);

}  // namespace foldwise
