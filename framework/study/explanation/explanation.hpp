#pragma once

#include "study/tuning/trials.hpp"
#include "study/verdict/resampling.hpp"

namespace foldwise {

/// `brief` is for the report of `compare`, and adds little to its time.
enum class Depth { brief, full };

/// Of the procedure with those trials, which are one for each of the resampling's splits. The baseline's may be empty.
CompareResult::Explanation explanation_of(const Study& study, Engine& engine, const Resampling& resampling,
                                          const Procedure& procedure, std::span<const Trial> trials,
                                          std::span<const Predictions> of_baseline, Depth depth);

}  // namespace foldwise
