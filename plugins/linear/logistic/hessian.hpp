// Second derivatives of the summed log loss, at the last point that the Likelihood evaluated. The coefficients are
// ordered as a point is stored: all those of the first output, then those of the second, and so on.
#pragma once

#include "likelihood.hpp"

namespace foldwise::linear {

enum class Precision { single, full };

/// The sum over the rows of factors[row] x x', with x = [1, centred features], accumulated in the given precision.
arma::mat weighted_products(const Likelihood& likelihood, const arma::vec& factors, Precision precision,
                            const Context& context);

/// The Hessian, which has a block for each pair of outputs k and l. For k != l the block is -sum w p_k p_l x x'. Each
/// row of blocks sums to 0, which gives the diagonal ones. With a single output it is sum w p (1 - p) x x'.
arma::mat hessian(const Likelihood& likelihood, Precision precision, const Context& context);

/// The lambda below which the objective may be nearly flat along the slopes: 1e-5 of the mean row's curvature. `trace`
/// is that of the Hessian at the starting point.
inline double negligible_lambda(double trace, Index rows) { return 1e-5 * trace / static_cast<double>(rows); }

/// Whether the loss has almost no curvature, relative to `objective`, along some change of the levels (the intercepts).
/// That happens in a multinomial fit whose classes fall into two sets that are perfectly separated from each other.
/// Adding a constant to all levels changes nothing, so that direction does not count.
bool has_flat_levels(const Likelihood& likelihood, double objective);

}  // namespace foldwise::linear
