// An explanation in words, tables and figures. Each function takes a result that has one.
#pragma once

#include "report/summary.hpp"

namespace foldwise {

/// The features whose importance is shown to be above 0, up to three, the largest first.
std::vector<std::string> leading_features(const CompareResult::Explanation& explanation);

/// "rise in RMSE", "fall in auc"
std::string importance_label(const PlanInfo& plan);
/// "mean predicted price", "mean probability of yes"
std::string effect_label(const CompareResult& result, const CompareResult::Explanation::Effect& effect);

/// For `explain`.
Summary explanation_summary(const CompareResult& result);
TextTable worst_table(const CompareResult& result);

std::string explanation_figures(const CompareResult& result);

}  // namespace foldwise
