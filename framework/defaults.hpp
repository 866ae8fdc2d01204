// The one place where the host names methods: those that it takes when the user names none.
#pragma once

#include <algorithm>
#include <foldwise/description.hpp>
#include <string>
#include <vector>

#include "text/spec.hpp"

namespace foldwise::defaults {

inline constexpr const char* baseline = "baseline";
/// Makes one split of each value in the column that --fold names.
inline constexpr const char* given_folds = "given";
inline constexpr const char* ranking_metric = "auc";
inline constexpr const char* counting_loss = "zero-one";
/// The most rows on which a default search runs, unless the model declares its own limit.
inline constexpr Index tuning_rows = 10'000;

inline std::vector<std::string> models(bool classes) { return {classes ? "logistic" : "ridge", "knn", "svm", "nn"}; }

inline std::string loss(bool classes) { return classes ? counting_loss : "squared"; }

inline std::vector<std::string> metrics(Index rows, Index class_count, double rarest_share) {
  // On folds of a few rows, R2 is mostly noise.
  if (class_count == 0) return rows < 200 ? std::vector<std::string>{"rmse"} : std::vector<std::string>{"rmse", "r2"};
  std::vector<std::string> names;
  if (class_count == 2) names.emplace_back(ranking_metric);
  if (rarest_share < 0.2 * 2 / static_cast<double>(class_count))
    names.insert(names.end(), {"recall", "balanced-accuracy"});
  return names;
}

/// `units` counts what a split can deal out: groups if there are any, else rows. `times` counts the rows' distinct
/// times, and is 0 if they have none.
inline std::string folds(Index most, Index units) {
  return "kfold:k=" + std::to_string(std::clamp<Index>(units, 2, most));
}

inline Spec forward_in_time(Index steps) {
  return {"timeseries", "", {{"k", std::to_string(std::clamp<Index>(steps - 1, 1, 5))}}};
}

inline std::string outer_split(Index rows, Index units, Index times) {
  if (rows > 50'000) return "holdout:test=0.2";
  if (times > 0) return forward_in_time(times).text();
  return rows <= 2'000 && units > 10 ? folds(10, units) + ":repeats=5" : folds(10, units);
}

/// Tuning goes forward in time, and leaves the same gap, if the `outer` splits do.
inline std::string inner_split(Index units, Index times, const Spec& outer = {}) {
  const bool forward = outer.name == "timeseries";
  if (times == 0 && !forward) return folds(5, units);
  Spec inner = forward_in_time(times > 0 ? std::min(units, times) : units);
  if (forward && !outer.values_of("gap").empty()) inner.assignments.push_back({"gap", outer.values_of("gap")});
  return inner.text();
}

/// Its test rows are a sample of about that share, which honours classes, groups and time.
inline std::string sample(const std::string& share) { return "holdout:test=" + share; }

inline std::string estimator(Index split_count) { return split_count == 1 ? "test-set" : "corrected-t"; }

inline std::string comparison(Index split_count, const Description& loss) {
  if (split_count > 1) return "corrected-t";
  return loss.has(can::zero_one) ? "mcnemar" : loss.has(can::auc) ? "delong" : "paired-t";
}

}  // namespace foldwise::defaults
