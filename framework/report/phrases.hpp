// The wording and the rounding that summaries share.
#pragma once

#include "report/summary.hpp"

namespace foldwise {

/// Rounds a column of numbers alike, and to no more digits than are known. An undefined number is empty.
class Rounding {
 public:
  /// `uncertainty` may be NaN.
  Rounding(double typical, double uncertainty);
  /// By the nearer end of its interval, since the other may lie very far out.
  static Rounding for_measure(const Measure& measure);
  /// To about four digits of the smallest of some values.
  static Rounding for_all(const std::vector<double>& values);

  [[nodiscard]] std::string operator()(double value) const;
  [[nodiscard]] std::string with_sign(double value) const;
  /// "0.201 - 0.257"
  [[nodiscard]] std::string operator()(const Interval& interval) const;

 private:
  int decimals_;  ///< Below 0 to round to tens, hundreds and so on.
  bool scientific_;
};

std::string percent(double share);
/// "0.47", "<0.01"
std::string p_text(double p);

/// With the lines "Data" and "Plan".
Summary study_summary(std::string title, const StudyResult& result);

/// "error", "RMSE", or the name of a loss that is to be maximized.
std::string error_word(const PlanInfo& plan);

/// For a sentence: "an RMSE", "an error rate", "a mean log loss", "a score (f1)"
std::string measure_phrase(const PlanInfo& plan);

/// For an axis: "squared loss", "auc"
std::string loss_label(const PlanInfo& plan);

/// "svm C=1 gamma=0.03"
std::string candidate_name(const CandidateInfo& candidate);

/// Those that a component declares, by their names in the SDK.
std::vector<std::string> capability_names(const Description& description);

/// The kinds of column that a step works on; none for any other component.
std::vector<std::string> worked_on(const Description& step);

/// Whether its splits hold out blocks of a map.
bool is_spatial(const PlanInfo& plan);

}  // namespace foldwise
