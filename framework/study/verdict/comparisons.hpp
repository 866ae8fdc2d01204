// The tests of a verdict: every pair of models, the whole procedure against the baseline, and the best set.
#pragma once

#include "study/verdict/resampling.hpp"

namespace foldwise {

/// For each of a result's models, its errors on the comparison's splits, unless it failed.
using ModelScores = std::vector<std::optional<Scored>>;

/// Of the model with that name among the result's, or -1.
Index position_of(const CompareResult& result, const std::string& name);

/// Fills in `result.comparisons`.
void compare_pairs(const Study& study, const Resampling& resampling, const ModelScores& scored, CompareResult& result);

/// Tests the predictions of `choosing` a model inside each split. Without those it tests the best of the models, and
/// allows for that choice by Bonferroni's rule. Under a per-set score it must beat Chance too. There is no result if
/// there is no baseline.
std::optional<PairResult> test_against_baseline(const Study& study, const Resampling& resampling,
                                                const ModelScores& scored, std::span<const Predictions> choosing,
                                                const CompareResult& result);

/// After Hsu (1984): of m models, one is left out if another beats it in a one-sided test at alpha / (m - 1), and at
/// most at alpha / 2. The baseline is left out just if the whole procedure beats it, so that the two verdicts agree.
std::vector<std::string> best_set(const Problem& problem, const ModelScores& scored, const CompareResult& result);

/// Holm (1979). NaN entries are no part of the family, and stay NaN.
std::vector<double> holm_adjusted(std::span<const double> p);

}  // namespace foldwise
