// The predictive distribution of a Bayesian linear model: a Student's t for each degree, mixed by their posteriors.
#pragma once

#include "../core/linear_model.hpp"

namespace foldwise::linear {

/// Given lambda, and with the noise variance integrated out, a new target has a t distribution around the fit.
/// With z the row's terms less their mean, its squared scale is
///
///     variance (1 / mean weight + 1 / total weight + z' (S + lambda I)^-1 z)
///
/// where S is the terms' scatter matrix. The three parts are the noise of a row of the mean weight, the uncertainty of
/// the intercept, and that of the slopes.
struct Predictive {
  /// The posterior of the slopes. (S + lambda I)^-1 is axes diag(factors) axes', plus `beyond` times the projection on
  /// the orthogonal complement of the axes. That complement exists only for wide data.
  struct Posterior {
    double freedom = 0;  ///< The degrees of freedom. Without any, there is no distribution.
    double variance = 0;
    arma::mat axes{};
    arma::vec factors{};
    double beyond = 0;
  };

  double probability = 1;  ///< Of this degree.
  Affine fit{};
  Posterior posterior{};
  arma::vec mean{};  ///< Of the terms.
  double base = 0;   ///< 1 / mean weight + 1 / total weight.

  /// `solve` is given the design, in its row space if it is wide. It returns the fit and fills in the posterior.
  static Predictive of(const Design& design, const Context& context,
                       const std::function<Affine(const Design& tall, Posterior& posterior)>& solve);
};

/// A LinearFit that also has quantiles.
class BayesFit : public LinearFit {
 public:
  /// State version 1 is that of a plain LinearFit.
  static constexpr Index state_version = 2;

  /// The terms of each of `degrees` are the first terms of `basis`.
  BayesFit(Affine functions, const Basis& basis, std::vector<Predictive> degrees, const TrainingSet& training,
           NamedNumbers facts);
  BayesFit(ByteReader state, Index column_count);

  void save(ByteWriter& state) const override;
  void predict_quantile(const Matrix& features, double probability, std::span<double> values,
                        const Context& context) override;

 private:
  Basis expansion_;
  std::vector<Predictive> degrees_;
};

/// The base of the models whose `fit` returns a BayesFit.
class BayesModel : public LinearModel {
 public:
  static constexpr Index state_version = BayesFit::state_version;
  static constexpr Index quantiles_since_state = BayesFit::state_version;

  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& state, const Context& context) const override;
};

}  // namespace foldwise::linear
