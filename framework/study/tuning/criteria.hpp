// Rates settings by criteria such as the AIC. A criterion reads the facts of a fit to all the rows, such as its
// log-likelihood and its number of parameters.
#pragma once

#include "study/tuning/selection.hpp"
#include "text/ordering.hpp"

namespace foldwise {

/// The request for a fit that reports its facts.
Request facts_request(const Procedure& procedure);
/// The split that both trains and tests on every row.
Split resubstitution(Index row_count);

/// The facts that the model reported in `cell`, and those that the host adds: the number of rows, the training error
/// and the range of the loss.
NamedNumbers facts_of(const Problem& problem, const FitCell& cell, Index rows);

/// One rating for each cell. A fit that failed or has steps is not shown to the criterion, and its rating says why.
std::vector<Rating> rate_cells(const Study& study, const CriterionHandle& criterion, std::span<const FitCell> cells,
                               Index rows);

/// A criterion, with the name under which it is reported.
struct NamedCriterion {
  CriterionInfo info;
  CriterionHandle handle;
  bool higher_is_better;
  bool selects = false;  ///< It is the one that --select names.
};
NamedCriterion name_criterion(const Problem& problem, const std::string& name, Instance instance);
std::vector<NamedCriterion> plan_criteria(const Study& study, const SelectRule& rule);

/// The index of the entry with the best rating, or -1 if none was rated. Entry::value is ignored.
Index pick_by(const NamedCriterion& criterion, std::vector<Entry> entries, std::span<const Rating> ratings);

}  // namespace foldwise
