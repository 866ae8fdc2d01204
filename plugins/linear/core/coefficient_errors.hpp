// The standard errors of coefficients, in the units of the user's file.
#pragma once

#include <foldwise/standard_errors.hpp>

#include "affine.hpp"

namespace foldwise::linear {

/// `root` is a square root L of the fit's covariance L L', with each column of L written as a set of affine functions,
/// one for each output. A reported coefficient is linear in the functions, so its variance is the sum of its squares
/// over those sets. A sum of squares loses no digits to cancellation.
/// The names are those of list_coefficients. A coefficient that does not vary, such as a period, is left out.
NamedNumbers list_standard_errors(const Affine& root, const Basis& basis, const TrainingSet& training);

/// "There are no standard errors, since REASON."
inline StandardErrors no_standard_errors(const std::string& reason) {
  return {.remarks = {"There are no standard errors, since " + reason + "."}};
}

}  // namespace foldwise::linear
