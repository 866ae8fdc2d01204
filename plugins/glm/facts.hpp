// The facts and coefficients that a fitted glm reports.
#pragma once

#include <foldwise/model.hpp>

#include "solver.hpp"

namespace foldwise::glm {

/// The parameters are counted as R counts them, so the gamma family has one more for its dispersion. A weight may be a
/// count, a precision or an importance, so the facts that rest on a likelihood are reported only without weights.
NamedNumbers facts_of(const Solver& solver, double lambda, const CentredRows& features, const Likelihood& likelihood,
                      const Context& context);

/// Of the logarithm of the rate, in the units of the user's file.
NamedNumbers coefficients_of(const LogRate& log_rate, const Eigen::VectorXd& centre,
                             std::span<const Column* const> columns);

}  // namespace foldwise::glm
