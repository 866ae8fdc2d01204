#pragma once

#include "study/tuning/trials.hpp"
#include "study/verdict/resampling.hpp"

namespace foldwise {

/// `brief` is for the report of `compare`, and adds little to its time.
enum class Depth { brief, full };

/// Explains a procedure from its `trials`, one for each of the resampling's splits. `of_baseline` may be empty.
CompareResult::Explanation explanation_of(const Study& study, Engine& engine, const Resampling& resampling,
                                          const Procedure& procedure, std::span<const Trial> trials,
                                          std::span<const Predictions> of_baseline, Depth depth);

}  // namespace foldwise
