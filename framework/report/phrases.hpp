// The wording that summaries share.
#pragma once

#include "report/rounding.hpp"
#include "report/summary.hpp"

namespace foldwise {

std::string percent(double share);
/// "0.47", "<0.01"
std::string p_text(double p);

/// A summary that starts with the facts "Data", "Plan" and, if there are any steps, "Steps".
Summary study_summary(std::string title, const StudyResult& result);

/// "error", "RMSE", or the name of a loss that is to be maximized.
std::string error_word(const PlanInfo& plan);

/// For a sentence: "an RMSE", "an error rate", "a mean log loss", "a score (f1)"
std::string measure_phrase(const PlanInfo& plan);

/// For an axis: "squared loss", "auc"
std::string loss_label(const PlanInfo& plan);

/// "svm C=1 gamma=0.03"
std::string candidate_name(const CandidateInfo& candidate);

/// The capabilities that a component declares, by their names in the SDK.
std::vector<std::string> capability_names(const Description& description);

/// The kinds of column that a step works on; none for any other component.
std::vector<std::string> worked_on(const Description& step);

/// Whether its splits hold out blocks of a map.
bool is_spatial(const PlanInfo& plan);

}  // namespace foldwise
