#pragma once

#include "../core/triangle.hpp"

namespace foldwise::linear {

/// Linear regression with slopes from N(0, variance / lambda) and noise N(0, variance / weight), at the variance and
/// lambda under which the targets' n - 1 deviations from their mean are likeliest (MacKay 1992).
///
/// With singular values s of the centred terms, and the targets' components c along them, that log-likelihood is
/// -(n - 1) / 2 (ln(2 pi Q / (n - 1)) + 1) - sum ln(1 + s^2 / lambda) / 2, where Q = RSS_0 + sum c^2 lambda / (lambda +
/// s^2). It may have several peaks, so it is scanned before it is refined.
class EmpiricalBayes {
 public:
  EmpiricalBayes(const Design& design, const Context& context)
      : contrasts_(static_cast<double>(design.count() - 1)), exact_fit_(exact_fit_limit(design.rows())) {
    const Triangle triangle(design, context);
    const Index terms = design.term_count();
    arma::mat left;
    arma::vec singular_values;
    arma::mat right;
    if (terms > 0 && !arma::svd_econ(left, singular_values, right, rectangle(triangle.upper, 0, 0, terms, terms))) {
      throw Failure("the terms could not be factorized; scale the features");
    }
    const arma::vec components = left.t() * rectangle(triangle.upper, 0, terms, terms, 1);
    spectrum_ = arma::square(singular_values);
    explained_ = arma::square(components);
    unexplained_ = triangle.upper(terms, terms) * triangle.upper(terms, terms);
    require_finite(arma::vec{arma::accu(spectrum_), total_squares()});
    if (terms > 0 && spectrum_[0] > 0 && has_evidence()) lambda_ = best_lambda();
    functions_ = triangle.means.through(design, right * (components % singular_values / (spectrum_ + lambda_)));
  }

  /// The posterior mean.
  [[nodiscard]] const Affine& functions() const { return functions_; }
  [[nodiscard]] double lambda() const { return lambda_; }
  [[nodiscard]] double trace() const { return 1 + determined(lambda_); }
  [[nodiscard]] double noise_variance() const { return penalized_squares(lambda_) / contrasts_; }

  /// False if the targets are all equal.
  [[nodiscard]] bool has_evidence() const { return contrasts_ > 0 && total_squares() > exact_fit_; }

  /// Exact, when the fit's value at the mean of the terms has the prior N(mean of y, variance of y). With weights it
  /// lacks a constant that depends on them alone.
  [[nodiscard]] double log_evidence() const {
    return profile(lambda_) - std::log(2 * std::numbers::pi * (noise_variance() + total_squares())) / 2;
  }

 private:
  [[nodiscard]] double total_squares() const { return unexplained_ + arma::accu(explained_); }
  [[nodiscard]] double determined(double lambda) const { return arma::accu(spectrum_ / (spectrum_ + lambda)); }

  /// Q, kept above the rounding error of an exact fit.
  [[nodiscard]] double penalized_squares(double lambda) const {
    return std::max(unexplained_ + arma::accu(explained_ / (1 + spectrum_ / lambda)), exact_fit_);
  }

  [[nodiscard]] double profile(double lambda) const {
    return gaussian_log_likelihood(penalized_squares(lambda), contrasts_) -
           arma::accu(arma::log1p(spectrum_ / lambda)) / 2;
  }

  [[nodiscard]] bool rises_at(double lambda) const {
    const double growth = arma::accu(explained_ % spectrum_ * lambda / arma::square(spectrum_ + lambda));
    return determined(lambda) * penalized_squares(lambda) > contrasts_ * growth;
  }

  [[nodiscard]] double best_lambda() const {
    double best = infinity;
    double highest = profile(best);
    double lambda = 1e6 * spectrum_[0];
    for (int step = 0; step < 64; ++step, lambda /= 3) {
      const double value = profile(lambda);
      // A gain within rounding is none, so that a flat stretch ends at its simple side.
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

  double contrasts_;
  double exact_fit_;
  arma::vec spectrum_;      ///< s^2
  arma::vec explained_;     ///< c^2
  double unexplained_ = 0;  ///< RSS_0
  double lambda_ = infinity;
  Affine functions_;
};

}  // namespace foldwise::linear
