// An explanation in words, tables and figures. Each function takes a result that has one.
#pragma once

#include "report/summary.hpp"

namespace foldwise {

/// Up to three features whose importance is clearly above 0, the most important first.
std::vector<std::string> leading_features(const CompareResult::Explanation& explanation);

/// "rise in RMSE", "fall in auc"
std::string importance_label(const PlanInfo& plan);
/// "mean predicted price", "mean probability of yes"
std::string effect_label(const CompareResult& result, const CompareResult::Explanation::Effect& effect);

/// The summary of the command `explain`.
Summary explanation_summary(const CompareResult& result);
TextTable worst_table(const CompareResult& result);

std::string explanation_figures(const CompareResult& result);

}  // namespace foldwise
