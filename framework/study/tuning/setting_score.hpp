#pragma once

#include "study/problem/scoring.hpp"
#include "study/tuning/procedure.hpp"

namespace foldwise {

/// What some splits say of one setting.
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

/// Of one setting that was tried with the procedure's `for_loss` on the splits of `tests`. The error is the mean and
/// its standard error the naive one, unless the cells have predictions and `estimator` is set. A setting that was not
/// tried on every split has no error, so that it cannot win on the easy ones.
Score score_setting(const Problem& problem, const Procedure& procedure, const TestSets& tests, SettingCells cells,
                    const ScoreEstimator& estimator = nullptr);

}  // namespace foldwise
