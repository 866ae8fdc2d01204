#pragma once

#include "../core/penalties.hpp"

namespace foldwise::linear {

/// Predicts `test` for penalties that share a value of l1, from the strongest down, with each fit starting from the one
/// before. It stops at the first whose scores another start might not have led to, and leaves the rest to plain fits.
void put_logistic_path(const TrainingSet& training, const Penalties& penalties, double l1, const Matrix& test,
                       const CellSink& cells, const Context& context);

}  // namespace foldwise::linear
