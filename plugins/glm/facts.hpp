// The facts and coefficients that a fitted glm reports.
#pragma once

#include <foldwise/model.hpp>

#include "solver.hpp"

namespace foldwise::glm {

/// Parameters are counted as in R, so the gamma family has one more for its dispersion. The facts that need a
/// likelihood are reported only without weights, since a weight could mean a count, a precision or an importance.
NamedNumbers facts_of(const Solver& solver, double lambda, const CentredRows& features, const Likelihood& likelihood,
                      const Context& context);

/// The coefficients of the log rate, in the units of the user's file.
NamedNumbers coefficients_of(const LogRate& log_rate, const Eigen::VectorXd& centre,
                             std::span<const Column* const> columns);

}  // namespace foldwise::glm
