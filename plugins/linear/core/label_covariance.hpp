// Efron's (2004) covariance penalty for the zero-one loss, for a model of the log-odds of two classes.
//
// With the other targets fixed, the covariance of a row's target and its label is p (1 - p) if changing that target
// would change the label, and otherwise 0. Efron calls the sum of these the Steinian. No refit is needed to find such
// rows. Take the other rows' loss to be quadratic, and let them alone give this row the score e with the inverse
// curvature g. The row's score then solves s = e + g (y - sigmoid(s)), so its label follows y just if |e| < g / 2.
//
// Few rows lie in that window, and their count is noisy: with an intercept alone it is either 0 or half of the rows. So
// e is blurred by a normal error of half the score's standard error. That takes about a tenth off the estimate if the
// features say nothing, and less otherwise.
#pragma once

#include <cmath>
#include <numbers>

namespace foldwise::linear {

/// A training row x of a fit whose loss has the Hessian H, which the penalty raises to A.
struct RowInfluence {
  double residual;           ///< p - y
  double score;              ///< The log-odds of p.
  double inverse_curvature;  ///< x' A^-1 x
  double score_variance;     ///< x' A^-1 H A^-1 x

  [[nodiscard]] double target_variance() const { return std::abs(residual) * (1 - std::abs(residual)); }

  [[nodiscard]] double label_covariance() const {
    const double reach = inverse_curvature / (1 - target_variance() * inverse_curvature);
    const double distance = std::abs(score + reach * residual);
    const double blur = std::numbers::sqrt2 * std::sqrt(score_variance) / 2;
    const double chance = (std::erfc((distance - reach / 2) / blur) - std::erfc((distance + reach / 2) / blur)) / 2;
    return target_variance() * chance;
  }
};

}  // namespace foldwise::linear
