#pragma once

#include "predictive.hpp"

namespace foldwise::linear {

/// Linear regression with slopes from N(0, variance / lambda) and noise N(0, variance / weight). The variance and
/// lambda are those under which the targets' n - 1 deviations from their mean are likeliest (MacKay 1992).
///
/// With the singular values s of the centred terms, and the targets' components c along them, that log-likelihood is
///
///     -(n - 1) / 2 (ln(2 pi Q / (n - 1)) + 1) - sum ln(1 + s^2 / lambda) / 2,
///     where Q = RSS_0 + sum c^2 lambda / (lambda + s^2)
///
/// and RSS_0 is that of least squares. It may have several peaks, so it is scanned before it is refined.
class EmpiricalBayes {
 public:
  EmpiricalBayes(const Design& design, const Context& context);

  /// The posterior mean.
  [[nodiscard]] const Affine& functions() const { return functions_; }
  [[nodiscard]] double lambda() const { return lambda_; }
  [[nodiscard]] double trace() const { return 1 + determined(lambda_); }
  [[nodiscard]] double noise_variance() const { return penalized_squares(lambda_) / contrasts_; }

  /// The posterior of the slopes, for a predictive distribution.
  [[nodiscard]] Predictive::Posterior spread() const;

  /// False if the targets are all equal.
  [[nodiscard]] bool has_evidence() const { return contrasts_ > 0 && total_squares() > exact_fit_; }

  /// The log marginal likelihood. It is exact if the fit's value at the mean of the terms has the prior N(mean of y,
  /// variance of y). With weights it lacks a constant that depends on the weights alone.
  [[nodiscard]] double log_evidence() const;

 private:
  [[nodiscard]] double total_squares() const;
  [[nodiscard]] double determined(double lambda) const;
  [[nodiscard]] double penalized_squares(double lambda) const;
  [[nodiscard]] double profile(double lambda) const;
  [[nodiscard]] bool rises_at(double lambda) const;
  [[nodiscard]] double best_lambda() const;

  double contrasts_;  ///< n - 1
  double exact_fit_;
  arma::vec spectrum_;      ///< s^2
  arma::vec explained_;     ///< c^2
  arma::mat axes_;          ///< The right singular vectors.
  double unexplained_ = 0;  ///< RSS_0
  double lambda_ = infinity;
  Affine functions_;
};

}  // namespace foldwise::linear
