#include "evidence.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "../core/facts.hpp"
#include "../core/triangle.hpp"

namespace foldwise::linear {

EmpiricalBayes::EmpiricalBayes(const Design& design, const Context& context)
    : contrasts_(static_cast<double>(design.count() - 1)), exact_fit_(exact_fit_limit(design.rows())) {
  const Triangle triangle(design, context);
  const Index terms = design.term_count();
  arma::mat left;
  arma::vec singular_values;
  if (terms > 0 && !arma::svd_econ(left, singular_values, axes_, rectangle(triangle.upper, 0, 0, terms, terms))) {
    throw Failure("the terms could not be factorized; scale the features");
  }
  const arma::vec components = left.t() * rectangle(triangle.upper, 0, terms, terms, 1);
  spectrum_ = arma::square(singular_values);
  explained_ = arma::square(components);
  unexplained_ = triangle.upper(terms, terms) * triangle.upper(terms, terms);
  require_finite(arma::vec{arma::accu(spectrum_), total_squares()});
  if (terms > 0 && spectrum_[0] > 0 && has_evidence()) lambda_ = best_lambda();
  functions_ = triangle.means.through(design, axes_ * (components % singular_values / (spectrum_ + lambda_)));
}

double EmpiricalBayes::log_evidence() const {
  return profile(lambda_) - std::log(2 * std::numbers::pi * (noise_variance() + total_squares())) / 2;
}

Predictive::Posterior EmpiricalBayes::spread() const {
  if (std::isinf(lambda_)) return {contrasts_, noise_variance(), arma::mat(axes_.n_rows, 0)};
  return {contrasts_, noise_variance(), axes_, 1 / (spectrum_ + lambda_), 1 / lambda_};
}

double EmpiricalBayes::total_squares() const { return unexplained_ + arma::accu(explained_); }

/// The number of slopes that the data determine: the sum of s^2 / (s^2 + lambda).
double EmpiricalBayes::determined(double lambda) const { return arma::accu(spectrum_ / (spectrum_ + lambda)); }

/// Q, kept above the rounding error of an exact fit.
double EmpiricalBayes::penalized_squares(double lambda) const {
  return std::max(unexplained_ + arma::accu(explained_ / (1 + spectrum_ / lambda)), exact_fit_);
}

/// The log-likelihood at this lambda and the best variance for it.
double EmpiricalBayes::profile(double lambda) const {
  return gaussian_log_likelihood(penalized_squares(lambda), contrasts_) -
         arma::accu(arma::log1p(spectrum_ / lambda)) / 2;
}

/// Whether the derivative of `profile` is positive.
bool EmpiricalBayes::rises_at(double lambda) const {
  const double growth = arma::accu(explained_ % spectrum_ * lambda / arma::square(spectrum_ + lambda));
  return determined(lambda) * penalized_squares(lambda) > contrasts_ * growth;
}

/// Scans lambda downwards by factors of 3, then bisects around the best value.
double EmpiricalBayes::best_lambda() const {
  double best = infinity;
  double highest = profile(best);
  double lambda = 1e6 * spectrum_[0];
  for (int step = 0; step < 64; ++step, lambda /= 3) {
    const double value = profile(lambda);
    // A gain within rounding error does not count. The scan runs from strong to weak penalties, so where the
    // likelihood is flat the strongest one is kept.
    if (value <= highest + 1e-12 * std::abs(highest)) continue;
    best = lambda;
    highest = value;
  }
  if (best == infinity) return best;
  double low = best / 3;
  double high = best * 3;
  for (int step = 0; step < 40; ++step) {
    const double middle = (low + high) / 2;
    (rises_at(middle) ? low : high) = middle;
  }
  return low;
}

}  // namespace foldwise::linear
