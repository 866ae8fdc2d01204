// The blend: a weighted mean of the study's other models. It needs no fits of its own. Its weights come from its
// members' predictions on the inner splits of a training set, and so see no test row.
#pragma once

#include "study/problem/scoring.hpp"
#include "study/tuning/choice.hpp"
#include "study/tuning/procedure.hpp"

namespace foldwise {

/// Gives each blend among the procedures its members: the others that have numbers or probabilities to mix. Throws
/// InvalidInput if there is none, unless the blend is only a part of the default line-up, which then does without it.
void find_members(const Study& study, std::vector<Procedure>& procedures);

/// Throws InvalidInput if a blend is among the procedures of a `command` that only lists settings.
void require_no_blend(std::span<const Procedure> procedures, std::string_view command);

/// What tuning has made of one member of a blend.
struct TunedMember {
  SharedChoice choice;
  std::span<const FitCell> cells;  ///< With predictions, one for each inner split; none if it failed.
};

/// Chooses the weights on the inner splits of some of the data's `rows`.
Choice choose_blend(const Problem& problem, const Procedure& blend, std::span<const TunedMember> members,
                    std::span<const Index> rows, const TestSets& tests);

/// The blend's cell on a split of `rows`, from the cell of each member that it has chosen. It has the outputs and the
/// labels that a model would have given for the request.
FitCell blended_cell(const Problem& problem, const Procedure& blend, const Choice& choice,
                     std::span<const FitCell* const> cells, std::span<const Index> rows, const Split& split,
                     const Request& request);

NamedNumbers weights_by_label(const Procedure& blend, const Choice& choice);

}  // namespace foldwise
