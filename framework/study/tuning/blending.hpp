// The blend: a weighted mean of the study's other models. It needs no fits of its own. Its weights come from its
// members' predictions on the inner splits of a training set, and so see no test row.
#pragma once

#include "study/problem/scoring.hpp"
#include "study/tuning/choice.hpp"
#include "study/tuning/procedure.hpp"

namespace foldwise {

/// Sets the members of each blend: the other procedures that predict numbers or probabilities. Throws InvalidInput if
/// there are none. A blend of the default line-up is removed instead, if it would have fewer than two.
void find_members(const Study& study, std::vector<Procedure>& procedures);

/// Throws InvalidInput if a blend is among the procedures of a `command` that only lists settings.
void require_no_blend(std::span<const Procedure> procedures, std::string_view command);

/// One member of a blend, after it has been tuned on a training set.
struct TunedMember {
  SharedChoice choice;
  std::span<const FitCell> cells;  ///< With predictions, one for each inner split; none if it failed.
};

/// Chooses the blend's weights on `tests`, which are the inner splits of `rows`.
Choice choose_blend(const Problem& problem, const Procedure& blend, std::span<const TunedMember> members,
                    std::span<const Index> rows, const TestSets& tests);

/// Mixes the members' `cells` on one split of `rows`. They are in the order of `choice.members`. The result has the
/// outputs and the labels that `request` asks for, as a fitted model's cell would.
FitCell blended_cell(const Problem& problem, const Procedure& blend, const Choice& choice,
                     std::span<const FitCell* const> cells, std::span<const Index> rows, const Split& split,
                     const Request& request);

NamedNumbers weights_by_label(const Procedure& blend, const Choice& choice);

}  // namespace foldwise
