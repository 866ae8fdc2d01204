// The coefficients that `fit` reports, and the decision whether their standard errors can be believed.
#pragma once

#include <foldwise/host/tune.hpp>

#include "study/tuning/procedure.hpp"

namespace foldwise {

/// Fills in the coefficients, their standardized forms, their standard errors and the notes on those.
void describe_coefficients(const Problem& problem, const Procedure& procedure, const FitCell::Details& fit,
                           FitResult& result);

}  // namespace foldwise
