#pragma once

#include <optional>

#include "likelihood.hpp"
#include "penalty.hpp"

namespace foldwise::linear {

/// The facts that follow from the summed log loss and the effective number of parameters, which may be undefined.
NamedNumbers likelihood_facts(const Rows& rows, double loss, double parameters);

struct LogisticReport {
  NamedNumbers facts{};
  std::optional<Affine> covariance_root{};  ///< Without a penalty, if the Hessian could be inverted.
};

/// The facts of the fit at `point`: the effective number of parameters, trace((H + penalty)^-1 H) for the Hessian H of
/// the loss; the log-likelihood; and either Laplace's approximation of the log evidence or, without a penalty,
/// Takeuchi's trace; and for two classes the label covariance. The facts that need H are left out when it would be too
/// large. `separated` says that the classes are separable.
LogisticReport logistic_facts(Likelihood& likelihood, const arma::mat& point, const SlopePenalty& penalty,
                              bool separated, const Context& context);

}  // namespace foldwise::linear
