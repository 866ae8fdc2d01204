// What a coefficient's size is judged against: its standard error, and the spread of its column.
#pragma once

#include <foldwise/standard_errors.hpp>

namespace foldwise {

struct CoefficientScales {
  StandardErrors errors{};           ///< As the model gave them.
  std::vector<double> deviations{};  ///< From column_deviations.
};

/// For each coefficient, the standard deviation of its column on the training rows, in the units of the user's file.
/// It is NaN for an intercept. The list is empty if some coefficient belongs to no column, as that of "age^2" does not:
/// the coefficient of "age" is then no slope.
std::vector<double> column_deviations(const NamedNumbers& coefficients, const TrainingSet& training);

}  // namespace foldwise
