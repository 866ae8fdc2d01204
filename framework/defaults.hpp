// The default components, which a study uses when the user names none. The host names components nowhere else.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <foldwise/description.hpp>
#include <foldwise/host/options.hpp>
#include <foldwise/loss.hpp>
#include <string>
#include <vector>

#include "text/spec.hpp"

namespace foldwise::defaults {

using Effort = StudyOptions::Effort;

template <class Value>
constexpr Value by_effort(Effort effort, Value quick, Value normal, Value thorough) {
  return effort == Effort::quick ? quick : effort == Effort::normal ? normal : thorough;
}

inline constexpr const char* baseline = "baseline";
/// The spec of the baseline that `compare` adds.
inline constexpr const char* best_constant = "baseline:constant=best";
/// Makes one split of each value in the column that --fold names.
inline constexpr const char* given_folds = "given";
inline constexpr const char* spatial_blocks = "blocks";
/// The steps for free text and for dates, where the user names none.
inline constexpr const char* text_step = "text";
inline constexpr const char* date_step = "calendar";
inline constexpr const char* ranking_metric = "auc";
inline constexpr const char* root_metric = "rmse";
inline constexpr const char* counting_loss = "zero-one";
inline constexpr const char* blend = "blend";
/// Chooses the weights of a blend of classes, unless the study's own loss is a smooth function of the probabilities.
inline constexpr const char* blending_loss = "log";
inline constexpr const char* grid_search = "grid";

inline std::string search_of_ranges(Effort effort) {
  return by_effort(effort, "tpe:trials=25", "tpe", "tpe:trials=250");
}

inline std::string search_of_portfolio(Effort effort) {
  return effort == Effort::quick ? "race:keep=0.2" : "race:keep=0.33";
}

/// The most rows on which a default search runs. `declared` is the model's own limit, or 0.
inline Index tuning_rows(Index declared, Effort effort) {
  return (declared > 0 ? declared : 10'000) * by_effort(effort, 1, 2, 4) / 2;
}

/// The default models, to which a study adds the blend. The first is the linear model that suits the loss's
/// `objective`.
inline std::vector<std::string> models(bool classes, LossObjective::Family objective = LossObjective::Family::none) {
  const char* linear = classes                                       ? "logistic"
                       : objective == LossObjective::Family::poisson ? "glm"
                       : objective == LossObjective::Family::gamma   ? "glm:family=gamma"
                                                                     : "ridge";
  return {linear, "knn", "svm", "nn", "forest", "boost"};
}

/// Whether sparse data are so large and wide that the default models which need a dense copy are left out.
inline bool is_too_wide_to_copy(Index rows, Index columns) { return columns > 1'000 && rows * columns > 2'000'000; }

/// The spec that replaces a default model on such data, or "" if it is not replaced.
inline std::string sparse_form(const std::string& model) { return model == "svm" ? "svm:kernel=linear" : ""; }
inline constexpr Index most_rows_in_sparse_form = 200'000;

/// The bundled models, from the simplest to the most complex.
inline std::vector<std::string> models_by_complexity() {
  return {baseline,   "linear", "lasso",        "ridge",         "bayes-linear", "huber", "glm",
          "logistic", "lda",    "nearest-mean", "bayes-average", "qda",          "tree",  "knn",
          "svm",      "nn",     "forest",       "boost",         blend};
}

/// Whether a class with that share of the rows is so rare that the error rate says little about it: below 20% for two
/// classes, and in proportion for more.
inline bool is_rare(double share, Index class_count) { return share < 0.2 * 2 / static_cast<double>(class_count); }

inline std::string loss(bool classes) { return classes ? counting_loss : "squared"; }

inline std::vector<std::string> metrics(Index rows, Index class_count, double rarest_share) {
  // On folds of a few rows, R2 is mostly noise.
  if (class_count == 0)
    return rows < 200 ? std::vector<std::string>{root_metric} : std::vector<std::string>{root_metric, "r2"};
  std::vector<std::string> names;
  if (class_count == 2) names.emplace_back(ranking_metric);
  if (is_rare(rarest_share, class_count)) names.insert(names.end(), {"recall", "balanced-accuracy"});
  return names;
}

/// k-fold splits with at most `most` folds. Here and below, `units` is the number of groups if there are any, and
/// otherwise of rows. `times` is the number of distinct times, or 0 if the rows have none.
inline std::string folds(Index most, Index units) {
  return "kfold:k=" + std::to_string(std::clamp<Index>(units, 2, most));
}

inline Spec forward_in_time(Index steps) {
  return {"timeseries", "", {{"k", std::to_string(std::clamp<Index>(steps - 1, 1, 5))}}};
}

/// The default outer splits. `rarest` is the number of units in the rarest class if every fold should have one of them,
/// and otherwise 0. The repeats fall gradually from five to one as the rows grow, so that a test's power does not drop
/// sharply at some size.
inline std::string outer_split(Index rows, Index units, Index times, Index rarest = 0, Effort effort = Effort::normal) {
  if (rows > 50'000) return effort == Effort::thorough && times == 0 ? folds(3, units) : "holdout:test=0.2";
  if (times > 0) return forward_in_time(times).text();
  const Index usual_repeats = std::min<Index>((12'000 + rows - 1) / rows, 5);
  const Index most_folds = effort == Effort::quick && usual_repeats == 1 ? 5 : 10;
  const Index count = rarest >= 3 ? std::min(rarest, most_folds) : most_folds;
  const Index repeats = by_effort(effort, std::max<Index>(2 * usual_repeats / 5, 1), usual_repeats, 2 * usual_repeats);
  return folds(count, units) + (repeats > 1 && units > count ? ":repeats=" + std::to_string(repeats) : "");
}

/// Inner splits with the same spatial blocks and buffer as `outer`. They have no repeats, and one fold fewer than
/// `outer`, kept from 2 to 5.
inline std::string same_blocks(const Spec& outer) {
  Spec inner = outer;
  std::erase_if(inner.assignments, [](const Spec::Assignment& one) { return one.key == "k" || one.key == "repeats"; });
  const Index outer_folds = outer.values_of("k").empty() ? 10 : std::atoll(outer.values_of("k").c_str());
  inner.assignments.push_back({"k", std::to_string(std::clamp<Index>(outer_folds - 1, 2, 5))});
  return inner.text();
}

/// The inner splits of default searches. Beyond some thousands of test rows, more hardly change which setting wins. So
/// a large table gets only as many 20% holdouts as test about `enough` rows in all. `evidence` is the effective number
/// of rows, which is lower if they are grouped or one class is rare.
inline std::string thrifty_split(Index units, Index evidence, Effort effort) {
  const Index enough = by_effort(effort, 2'500, 6'000, 12'000);
  const Index holdouts = std::max<Index>((5 * enough + evidence / 2) / std::max<Index>(evidence, 1), 1);
  const Index most_folds = effort == Effort::quick ? 3 : 5;
  if (holdouts >= most_folds) return folds(most_folds, units);
  return holdouts == 1 ? "holdout:test=0.2" : "subsample:test=0.2:repeats=" + std::to_string(holdouts);
}

/// The default inner splits follow `outer`: they keep its spatial blocks, or go forward in time with its gap. Rows with
/// times always go forward. Other rows get the `unordered` spec, or five folds if that is empty.
inline std::string inner_split(Index units, Index times, const Spec& outer = {}, const std::string& unordered = {}) {
  if (outer.name == spatial_blocks) return same_blocks(outer);
  const bool forward = outer.name == "timeseries";
  if (times == 0 && !forward) return unordered.empty() ? folds(5, units) : unordered;
  Spec inner = forward_in_time(times > 0 ? std::min(units, times) : units);
  if (forward && !outer.values_of("gap").empty()) inner.assignments.push_back({"gap", outer.values_of("gap")});
  return inner.text();
}

/// A split whose test rows are a sample of about that share of the rows, respecting classes, groups and time.
inline std::string sample(const std::string& share) { return "holdout:test=" + share; }

inline std::string estimator(Index split_count) { return split_count == 1 ? "test-set" : "robust-t"; }

inline std::string comparison(Index split_count, bool forward_in_time, const Description& loss) {
  if (forward_in_time) return "diebold-mariano";
  if (split_count > 1) return "robust-t";
  return loss.has(can::zero_one) ? "mcnemar" : loss.has(can::auc) ? "delong" : "paired-t";
}

}  // namespace foldwise::defaults
