#pragma once

#include <foldwise/host/compare.hpp>

#include "study/tuning/trials.hpp"

namespace foldwise {

/// For the figures of fitted curves and decision regions, which need one or two numeric features. Fills in
/// `result.probes`, a grid over the features, and each model's field: its predictions on that grid, after its choice
/// has been fitted to all the rows.
void draw_fields(const Study& study, std::span<const Procedure> procedures, std::vector<SharedChoice> choices,
                 CompareResult& result);

}  // namespace foldwise
