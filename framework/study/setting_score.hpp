#pragma once

#include "study/procedure.hpp"
#include "study/scoring.hpp"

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

/// Of one setting in the outcome of a task that was made with the procedure's `for_loss` and all the splits of `tests`.
/// The error is the mean and its standard error the naive one, unless the outcome has predictions and `estimator` is
/// set.
Score score_setting(const Study& study, const Procedure& procedure, const TestSets& tests, const TaskOutcome& outcome,
                    Index setting, const ScoreEstimator& estimator = nullptr);

/// Why a setting failed on the first split where it did, or nothing.
std::string first_failure(const TaskOutcome& outcome, Index setting);

}  // namespace foldwise
