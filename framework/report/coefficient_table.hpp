#pragma once

#include "report/summary.hpp"

namespace foldwise {

/// Adds the table of a fit's coefficients, with any standard errors and standardized forms, and its footnotes.
void add_coefficients(const FitResult& result, Summary& summary);

}  // namespace foldwise
