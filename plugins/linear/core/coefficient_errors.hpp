// The standard errors of coefficients, in the units of the user's file.
#pragma once

#include <foldwise/standard_errors.hpp>

#include "affine.hpp"

namespace foldwise::linear {

/// `root` is a square root of the covariance of a fit: the error of the fitted functions is the sum of the sets of
/// functions in `root`, each times an independent number of variance 1. A set has a function for each output. Since a
/// coefficient is linear in the functions, its variance is the sum of its squares over the sets, and no digits cancel.
///
/// The names are those of list_coefficients. One that does not vary, such as a period, is left out.
NamedNumbers list_standard_errors(const Affine& root, const Basis& basis, const TrainingSet& training);

/// "There are no standard errors, since REASON."
inline StandardErrors no_standard_errors(const std::string& reason) {
  return {.remarks = {"There are no standard errors, since " + reason + "."}};
}

}  // namespace foldwise::linear
