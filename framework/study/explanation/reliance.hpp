// What a model relies on: the permutation importance of each column, and its partial dependence.
#pragma once

#include <foldwise/host/compare.hpp>

#include "study/explanation/questions.hpp"

namespace foldwise {

/// Adds the importance and the effects. `trials` are the procedure's on the `splits` of `rows`. If a refit fails, it
/// adds a caveat instead.
void explain_reliance(const Study& study, Engine& engine, const Procedure& procedure, std::span<const Trial> trials,
                      std::span<const Index> rows, std::span<const Split> splits, const Allowance& allowance,
                      CompareResult::Explanation& explanation);

}  // namespace foldwise
