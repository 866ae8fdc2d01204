#include "dense_copy.hpp"

#include <algorithm>

namespace foldwise::linear {
namespace {

double cell_count(const Matrix& matrix) {
  return static_cast<double>(matrix.rows) * static_cast<double>(matrix.columns);
}

}  // namespace

DenseCopy::DenseCopy(const TrainingSet& sparse, const Context& context) : training_(sparse) {
  const Matrix& features = sparse.features;
  // The solvers of wide rows make one more copy.
  context.require_memory(2 * sizeof(double) * cell_count(features), "a dense copy of the sparse rows",
                         "Use a lambda above 0, which needs none.");
  cells_.resize(features.rows * features.columns);
  for (Index row = 0; row < features.rows; ++row) features.copy_row(row, cells_.data() + row * features.columns);
  training_.features = {.values = cells_.data(), .rows = features.rows, .columns = features.columns};
}

bool is_cheap_to_factorize(const Matrix& features) {
  const auto shorter_side = static_cast<double>(std::min(features.rows, features.columns));
  return cell_count(features) <= 4e6 && cell_count(features) * shorter_side <= 2e9;
}

}  // namespace foldwise::linear
