// From the specs of models and steps to procedures, with every check that can be made before the first fit.
#pragma once

#include "study/tuning/procedure.hpp"

namespace foldwise {

/// One for each spec, with distinct labels, but for those that leave_out_unsuited takes out. `rows` are those that
/// steps are tried on and that default searches are sized by, and `smallest_training` is the smallest training set that
/// will be fitted. The largest is all the `rows`, unless it is given. Throws InvalidInput for a model or a step that
/// cannot do what the study needs.
std::vector<Procedure> plan_procedures(const Study& study, const std::vector<std::string>& specs, Outputs metric_needs,
                                       std::span<const Index> rows, Index smallest_training,
                                       Index largest_training = 0);

}  // namespace foldwise
