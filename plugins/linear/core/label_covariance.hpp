// Efron's (2004) covariance penalty for the zero-one loss, for a model of the log-odds of two classes.
//
// With the other targets fixed, the covariance of a row's target and its predicted label is p (1 - p) if flipping that
// target would flip the label, and otherwise 0. Efron calls the sum of these the Steinian. Such rows can be found
// without a refit. Approximate the other rows' loss by a quadratic, under which this row has the leave-one-out score e
// and the inverse curvature g. With the row included, its score solves s = e + g (y - sigmoid(s)), so its label follows
// y if and only if |e| < g / 2.
//
// Few rows lie in that window, so their count is noisy: with an intercept alone it is either 0 or half of the rows. To
// smooth it, e is given a normal error whose deviation is half the score's standard error. That lowers the estimate by
// about a tenth if the features are uninformative, and by less otherwise.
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
