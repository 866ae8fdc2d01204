#pragma once

#include "../core/penalties.hpp"

namespace foldwise::linear {

/// Predicts `test` for penalties that share a value of l1, from the strongest down, each warm-started from the one
/// before. It stops at the first penalty whose scores might depend on the start, and leaves the rest to plain fits.
void put_logistic_path(const TrainingSet& training, const Penalties& penalties, double l1, const Matrix& test,
                       const CellSink& cells, const Context& context);

}  // namespace foldwise::linear
