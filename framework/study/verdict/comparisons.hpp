// The tests of a verdict: every pair of models, the whole procedure against the baseline, and the best set.
#pragma once

#include "study/verdict/resampling.hpp"

namespace foldwise {

/// For each of a result's models, its errors on the comparison's splits, unless it failed.
using ModelScores = std::vector<std::optional<Scored>>;

/// The index in `result.models` of the model with that name, or -1.
Index position_of(const CompareResult& result, const std::string& name);

/// The index of the model with the best error, not counting the baseline; -1 if they all failed. A tie goes to the
/// earlier model.
Index best_contestant(const Problem& problem, const CompareResult& result);

/// Fills in `result.comparisons`.
void compare_pairs(const Study& study, const Resampling& resampling, const ModelScores& scored, CompareResult& result);

/// Tests whether choosing a model beats the baseline. `choosing` holds, for each split, the predictions of the model
/// that its training rows chose. If it is empty, the best model is tested, with Bonferroni's correction for having
/// picked it. Under a per-set score other than the AUC, Chance must be beaten too. Returns nothing if there is no
/// baseline, or if the baseline failed.
std::optional<PairResult> test_against_baseline(const Study& study, const Resampling& resampling,
                                                const ModelScores& scored, std::span<const Predictions> choosing,
                                                const CompareResult& result);

/// The models that may be the best, after Hsu (1984). Of m models, one is left out if another beats it in a one-sided
/// test at the level alpha / max(m - 1, 2). The baseline is left out exactly if `result.beats_baseline` finds it
/// beaten, so that the two verdicts agree.
std::vector<std::string> best_set(const Problem& problem, const ModelScores& scored, const CompareResult& result);

/// Holm's (1979) step-down adjustment of p-values. NaN entries do not count as tests, and stay NaN.
std::vector<double> holm_adjusted(std::span<const double> p);

}  // namespace foldwise
