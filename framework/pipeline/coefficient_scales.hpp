// What a coefficient's size is judged against: its standard error, and the spread of its column.
#pragma once

#include <foldwise/standard_errors.hpp>

namespace foldwise {

struct CoefficientScales {
  StandardErrors errors{};           ///< As the model gave them.
  std::vector<double> deviations{};  ///< From column_deviations.
};

/// For each coefficient, the standard deviation of its column on the training rows, in the units of the user's file. It
/// is NaN for an intercept. The list is empty if any coefficient matches no column: beside a coefficient for "age^2",
/// the one for "age" is not a slope.
std::vector<double> column_deviations(const NamedNumbers& coefficients, const TrainingSet& training);

}  // namespace foldwise
