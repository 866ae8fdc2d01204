// From fits on all the rows to their facts, and from those to what each criterion says.
#pragma once

#include "study/tuning/selection.hpp"
#include "text/ordering.hpp"

namespace foldwise {

/// The request, and the split of `row_count` rows, for a fit whose facts are wanted.
Request facts_request(const Procedure& procedure);
Split resubstitution(Index row_count);

/// The model's facts in such a fit's cell, with the host's.
NamedNumbers facts_of(const Problem& problem, const FitCell& cell, Index rows);

/// One rating for each of those cells; one that failed, or whose model has steps, is not shown to the criterion.
std::vector<Rating> rate_cells(const Study& study, const CriterionHandle& criterion, std::span<const FitCell> cells,
                               Index rows);

/// The criteria of the options, under the names that they are reported by.
struct NamedCriterion {
  CriterionInfo info;
  CriterionHandle handle;
  bool higher_is_better;
  bool selects = false;  ///< It is the one that --select names.
};
NamedCriterion name_criterion(const Problem& problem, const std::string& name, Instance instance);
std::vector<NamedCriterion> plan_criteria(const Study& study, const SelectRule& rule);

/// The entry that a criterion's ratings favour, or -1. The entries' own values are ignored.
Index pick_by(const NamedCriterion& criterion, std::vector<Entry> entries, std::span<const Rating> ratings);

}  // namespace foldwise
