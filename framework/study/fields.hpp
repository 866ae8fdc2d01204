#pragma once

#include <foldwise/host/compare.hpp>

#include "study/tuning/trials.hpp"

namespace foldwise {

/// With one or two numeric features, fills in the result's probes, and what each model predicts there once its choice
/// has been fitted on all the rows.
void draw_fields(const Study& study, std::span<const Procedure> procedures, std::vector<SharedChoice> choices,
                 CompareResult& result);

}  // namespace foldwise
