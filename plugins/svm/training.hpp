// Trains the machines of any number of settings on one training set, sharing what they can.
#pragma once

#include <limits>

#include "decision_functions.hpp"
#include "problem.hpp"
#include "sigmoid.hpp"

namespace foldwise::svm {

/// A setting in which every default that depends on the data has been worked out.
struct Options {
  static constexpr Index all_rows = std::numeric_limits<Index>::max();

  Kernel kernel{};
  double cost = 1;
  double epsilon = 0;
  double tolerance = 0;  ///< In the units of the targets.
  double cache_bytes = 0;
  Index calibration_rows = all_rows;  ///< Calibration stops at this many held-out rows of each class.
};

struct Machines {
  DecisionFunctions functions{};           ///< Setting after setting, one function for each pair of classes.
  std::vector<double> squared_norms{};     ///< |w|^2 of each.
  Index support_count = 0;                 ///< The rows that have a coefficient in any of them.
  std::vector<CalibrationSet> held_out{};  ///< For each function, its decision values on the folds' test rows.
};

/// Trains the machines of all the settings, whose kernels must be of one family. If a machine's rows all have the same
/// target, it is a constant. Sparse rows need the linear kernel. Each machine is also cross-validated on `folds`, which
/// reuses its kernel matrix.
Machines train(std::span<const Options> settings, const Matrix& features, const Rows& rows, std::span<const Fold> folds,
               const Context& context);

}  // namespace foldwise::svm
