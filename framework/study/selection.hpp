// How one of several settings is chosen: by its errors on splits, or by a criterion.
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

/// A candidate for `pick_best`. A NaN value cannot win.
struct Entry {
  const Component* model;
  const Setting* setting;
  double value;
  double standard_error = undefined;
};

/// The best entry, or -1. Ties go to the simpler setting of a model, then to the earlier entry. With `one_se`, the
/// simplest setting of the best one's model that is within one standard error of it.
Index pick_best(std::span<const Entry> entries, bool higher_is_better, bool one_se = false);

/// What --select names.
struct SelectRule {
  explicit SelectRule(Study& study);

  std::string name;
  bool one_se = false;
  std::optional<CriterionHandle> criterion;
};

/// The request, and the split of `row_count` rows, for a fit whose facts are wanted.
Request facts_request(const Procedure& procedure);
Split resubstitution(Index row_count);

/// The model's facts in such a fit's cell, with the host's.
NamedNumbers facts_of(const Study& study, const FitCell& cell, Index rows);

/// One rating for each of those cells; one that failed is not shown to the criterion.
std::vector<Rating> rate_cells(Study& study, const CriterionHandle& criterion, std::span<const FitCell> cells,
                               Index rows);

/// The criteria of the options, under the names that they are reported by.
struct NamedCriterion {
  CriterionInfo info;
  CriterionHandle handle;
  bool higher_is_better;
  bool selects = false;  ///< It is the one that --select names.
};
NamedCriterion name_criterion(const Study& study, const std::string& name, Instance instance);
std::vector<NamedCriterion> plan_criteria(Study& study, const SelectRule& rule);

/// The entry that a criterion's ratings favour, or -1. The entries' own values are ignored.
Index pick_by(const NamedCriterion& criterion, std::vector<Entry> entries, std::span<const Rating> ratings);

/// Warns if `chosen` lies at an end of a typed search that could go further.
void warn_of_edge(Study& study, const Procedure& procedure, const Setting& chosen);

}  // namespace foldwise
