#pragma once

#include "study/problem/scoring.hpp"
#include "study/tuning/procedure.hpp"

namespace foldwise {

/// One setting's error over some splits.
struct Score {
  double error = undefined;
  double standard_error = undefined;
  double threshold = undefined;  ///< The best one, if the procedure tunes it.
  bool is_pooled = false;
  std::string failure{};  ///< "on split 3: ..."
};

using ScoreEstimator = std::function<Estimate(const Scored&)>;

/// A setting's cell on each split, as SearchRecord::cells_of gives them.
using SettingCells = std::span<const FitCell* const>;

/// Scores one setting from its cells, which were fitted with the procedure's `for_loss` on the splits of `tests`. The
/// error is the mean over the splits, with the naive standard error. If `estimator` is set and the cells have
/// predictions, it gives both instead. A setting that was not tried on every split has no error, so that it cannot win
/// by having met only the easy ones.
Score score_setting(const Problem& problem, const Procedure& procedure, const TestSets& tests, SettingCells cells,
                    const ScoreEstimator& estimator = nullptr);

}  // namespace foldwise
