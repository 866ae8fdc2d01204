// What a study will ask of the machine, from its plan alone.
#pragma once

#include "study/tuning/procedure.hpp"

namespace foldwise {

/// The rows of each split whose predictions a study keeps for every procedure.
enum class Predicted { none, test_rows, both_sides };

/// For running `procedures` on `splits` of `row_count` rows, in `cells` fits.
Workload workload_of(const Problem& problem, std::span<const Procedure> procedures, std::span<const Split> splits,
                     Index row_count, Predicted predicted, Index cells);

}  // namespace foldwise
