// The coefficients of a fit in the units of the user's file. The conversion cancels digits, so it uses long double.
#pragma once

#include "affine.hpp"

namespace foldwise::linear {

/// The intercept and the slope of each term, named after the columns, such as "intercept", "age" and "age^2". With more
/// than two classes, each name begins with its class and a colon.
NamedNumbers list_coefficients(const Affine& functions, const Basis& basis, const TrainingSet& training);

}  // namespace foldwise::linear
