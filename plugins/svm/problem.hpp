#pragma once

#include "dual.hpp"

namespace foldwise::svm {

/// The rows of one machine.
struct Problem {
  Indices rows{};                 ///< Among the training rows.
  std::vector<double> targets{};  ///< -1 or +1, or numbers less `target_offset`.
  std::vector<double> weights{};
  bool is_regression = false;
  double target_offset = 0;

  /// Gives the variable of one of these rows its bounds for C = `cost`.
  void set_bounds(Variable& variable, Index row, double cost) const {
    const double bound = cost * weights[row];
    variable.low = is_regression || targets[row] < 0 ? -bound : 0;
    variable.high = is_regression || targets[row] > 0 ? bound : 0;
  }
};

}  // namespace foldwise::svm
