// What linear and quadratic discriminant analysis share.
#pragma once

#include "../core/algebra.hpp"
#include "../core/design.hpp"

namespace foldwise::linear {

/// The weight, mean and scatter of one class's rows. The mean is less the design's centre.
struct ClassMoments {
  Index count = 0;
  double weight = 0;
  arma::vec mean;
  arma::mat scatter;

  ClassMoments(const Design& design, Index label, const Context& context);
};

/// 1 / the weighted standard deviation of each term, or 0 if the term is constant.
arma::vec inverse_deviations(const Design& design, const Context& context);

/// The Cholesky factor of (1 - shrink) S + shrink I, where S is the covariance of the standardized terms. At least 1e-9
/// is added to the diagonal, which makes a singular covariance usable and hardly changes any other.
Factor shrunken_covariance(const arma::mat& scatter, double divisor, const arma::vec& standardizers, double shrink);

Parameter covariance_shrink_parameter();

}  // namespace foldwise::linear
