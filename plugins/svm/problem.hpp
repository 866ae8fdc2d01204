#pragma once

#include <foldwise/split.hpp>
#include <optional>

#include "dual.hpp"
#include "one_against_one.hpp"

namespace foldwise::svm {

/// The rows of one machine.
struct Problem {
  Indices rows{};                 ///< Among the training rows.
  std::vector<double> targets{};  ///< -1 or +1, or numbers less `target_offset`.
  std::vector<double> weights{};  ///< A row of weight 0 has no part in the solution.
  bool is_regression = false;
  double target_offset = 0;

  static Problem of_numbers(const Rows& rows);
  static Problem of_pair(const Rows& rows, ClassPair pair);

  /// The value of a machine that has nothing to learn, since it has no rows or they all have the same target.
  [[nodiscard]] std::optional<double> constant() const;

  /// Gives the variable of one of these rows its bounds for C = `cost`.
  void set_bounds(Variable& variable, Index row, double cost) const {
    const double bound = cost * weights[row];
    variable.low = is_regression || targets[row] < 0 ? -bound : 0;
    variable.high = is_regression || targets[row] > 0 ? bound : 0;
  }
};

/// The role of each training row in one fold of the calibration.
struct Fold {
  std::vector<double> copies{};  ///< How often it is trained on.
  std::vector<char> is_tested{};

  static Fold of(const Split& split, Index row_count);

  /// The problem with the weight 0 on the rows that the fold does not train on. It keeps every row, and so can reuse
  /// the kernel matrix.
  [[nodiscard]] Problem applied_to(Problem problem) const;
};

}  // namespace foldwise::svm
