// Trains the machines of any number of settings on one training set, sharing what they can.
#pragma once

#include "expansions.hpp"

namespace foldwise::svm {

/// A setting in which every default that depends on the data has been worked out.
struct Options {
  Kernel kernel{};
  double cost = 1;
  double epsilon = 0;
  double tolerance = 0;  ///< In the units of the targets.
  double cache_bytes = 0;
};

struct Machines {
  Expansions expansions{};              ///< Setting after setting, one function for each pair of classes.
  std::vector<double> squared_norms{};  ///< |w|^2 of each.
};

/// Trains the machines of all the settings, whose kernels must be of one family. If a machine's rows all have the same
/// target, it is a constant.
Machines train(std::span<const Options> settings, const Matrix& features, const Rows& rows, const Context& context);

}  // namespace foldwise::svm
