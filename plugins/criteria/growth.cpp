#include "growth.hpp"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <numbers>

namespace foldwise::criteria {
namespace {

double log_factorial(double n) {
  namespace policies = boost::math::policies;
  return boost::math::lgamma(n + 1, policies::policy<policies::promote_double<false>>());
}

/// ln(n! / (n - k)!). For large n the two factorials would cancel, so their Stirling series are subtracted by hand.
double log_falling_factorial(double n, double k) {
  const double rest = n - k;
  if (rest < 1e4) return log_factorial(n) - log_factorial(rest);
  return k * std::log(n) - (rest + 0.5) * std::log1p(-k / n) - k + (1 / n - 1 / rest) / 12;
}

}  // namespace

double log_growth(double points, double dimension) {
  const double log_all = points * std::numbers::ln2;
  if (dimension >= points) return log_all;
  if (2 * dimension > points) {
    const double missing_share = std::exp(log_growth(points, points - dimension - 1) - log_all);
    return log_all + std::log1p(-std::min(missing_share, 0.5));
  }
  // The terms, as multiples of the last and largest, fall at least geometrically.
  constexpr int most_terms = 1'000'000;
  double sum = 0;
  double term = 1;
  for (int step = 0; step < most_terms && term > 1e-17; ++step) {
    sum += term;
    term *= (dimension - step) / (points - dimension + step + 1);
  }
  sum += term / (1 - dimension / (points - dimension + 1));
  return log_falling_factorial(points, dimension) - log_factorial(dimension) + std::log(sum);
}

}  // namespace foldwise::criteria
