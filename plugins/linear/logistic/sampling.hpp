// How a logistic fit would vary over fresh targets at the same inputs. Both functions need `likelihood` to have been
// evaluated last at the fit, and `factor` to be that of SlopePenalty::added_to of the Hessian there.
#pragma once

#include "../core/algebra.hpp"
#include "likelihood.hpp"
#include "penalty.hpp"

namespace foldwise::linear {

/// A root of the inverse Hessian, as list_standard_errors takes it. With an output for each class, the coefficients of
/// the classes sum to 0, and so it is a root of the pseudo-inverse.
Affine covariance_root(const Likelihood& likelihood, const SlopePenalty& penalty, const Factor& factor);

/// FW_FACT_LABEL_COVARIANCE of a fit with one output, at `point`. It is undefined if the fit is so sure of its rows
/// that its own probabilities say little about how their targets vary.
double label_covariance(const Likelihood& likelihood, const arma::mat& point, const SlopePenalty& penalty,
                        const arma::mat& hessian, const Factor& factor, const Context& context);

}  // namespace foldwise::linear
