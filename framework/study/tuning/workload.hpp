// What a study will ask of the machine, from its plan alone.
#pragma once

#include "study/tuning/procedure.hpp"

namespace foldwise {

/// Whether every setting of the model that the user asked for can be given sparse rows.
bool takes_sparse(const Problem& problem, const Procedure& procedure);

/// About how many bytes a fit needs for each of its rows, given the procedure's `input`.
double row_bytes_of(const Problem& problem, const Procedure& procedure);

/// The workload of tasks that have at most `task_rows` rows, and whose predictions are not kept.
Workload workload_of(std::span<const Procedure> procedures, Index task_rows, Cost cost = {});

/// The rows of each split whose predictions a study keeps for every procedure.
enum class Predicted { none, test_rows, both_sides };

/// The workload of running `procedures` on `splits` of `row_count` rows.
Workload workload_of(const Problem& problem, std::span<const Procedure> procedures, std::span<const Split> splits,
                     Index row_count, Predicted predicted, Cost cost);

}  // namespace foldwise
