#pragma once

#include <foldwise/standard_errors.hpp>

#include "solver.hpp"

namespace foldwise::glm {

/// The standard errors of a fit without a penalty, from the inverse of the expected Hessian times the dispersion, as in
/// R's summary.glm. The dispersion is 1 for Poisson counts. For the gamma family, and for Poisson targets that are not
/// whole numbers, it is Pearson's chi-squared over the residual degrees of freedom.
StandardErrors standard_errors_of(const Solver& solver, const CentredRows& features, const Likelihood& likelihood,
                                  const TrainingSet& training, const Context& context);

}  // namespace foldwise::glm
