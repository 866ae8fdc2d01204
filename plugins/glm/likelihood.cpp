#include "likelihood.hpp"

#include <fmt/core.h>

#include <cmath>

namespace foldwise::glm {
namespace {

void require_targets(Family family, double lowest) {
  if (lowest < 0) {
    throw InvalidInput(fmt::format(
        "glm takes no negative target, but one is {}. Check --target, or use a model such as ridge.", lowest));
  }
  if (lowest == 0 && family == Family::gamma) {
    throw InvalidInput(
        "glm:family=gamma needs each target to be above 0, but one is 0. Use family=poisson, which takes zeros.");
  }
}

/// std::lgamma writes the global `signgam`, so it is not thread-safe.
double log_gamma(double value) {
  int sign = 0;
  return lgamma_r(value, &sign);
}

}  // namespace

Eigen::VectorXd log_exposures(const Matrix& features, const std::string& column) {
  if (column.empty()) return Eigen::VectorXd::Zero(features.rows);
  const Matrix::Sides::View exposures = features.sides.named(column);
  if (!exposures.levels.empty()) {
    throw InvalidInput(
        fmt::format("the exposure \"{}\" holds categories, such as \"{}\". Name a column of positive numbers, such as "
                    "years at risk.",
                    column, exposures.levels.front()));
  }
  Eigen::VectorXd logarithms(features.rows);
  for (Index row = 0; row < features.rows; ++row) {
    if (exposures[row] <= 0) {
      throw InvalidInput(
          fmt::format("the exposure \"{}\" must be above 0, but one is {}. Remove such rows, and give the exposure "
                      "itself, not its logarithm.",
                      column, exposures[row]));
    }
    logarithms[row] = std::log(exposures[row]);
  }
  return logarithms;
}

Likelihood::Likelihood(Family family, const Rows& rows, Eigen::VectorXd log_exposures)
    : family_(family),
      targets_(as_eigen(rows.targets)),
      weights_(Eigen::VectorXd::Ones(rows.count())),
      log_exposures_(std::move(log_exposures)) {
  require_targets(family, targets_.minCoeff());
  if (!rows.weights.empty()) weights_ = as_eigen(rows.weights);
}

double Likelihood::best_constant_rate() const {
  const Eigen::VectorXd exposures = log_exposures_.array().exp();
  if (family_ == Family::poisson) return weights_.dot(targets_) / weights_.dot(exposures);
  return weights_.dot(targets_.cwiseQuotient(exposures)) / weights_.sum();
}

Derivatives Likelihood::derivatives(const Eigen::VectorXd& log_rates) const {
  const Eigen::VectorXd means = (log_exposures_ + log_rates).array().exp();
  if (family_ == Family::poisson) return {weights_.cwiseProduct(means - targets_), weights_.cwiseProduct(means)};
  const Eigen::VectorXd hessians = weights_.cwiseProduct(targets_.cwiseQuotient(means));
  return {weights_ - hessians, hessians};
}

/// A row's loss is linear in s apart from a multiple of exp(s) or exp(-s), and that term equals the row's hessian.
double Likelihood::rise(const Derivatives& from, const Eigen::VectorXd& moves) const {
  const Eigen::VectorXd exponents = (family_ == Family::poisson ? 1.0 : -1.0) * moves;
  return from.gradients.dot(moves) + from.hessians.dot(exponents.array().expm1().matrix() - exponents);
}

double Likelihood::deviance(const Eigen::VectorXd& log_rates) const {
  double sum = 0;
  for (Index row = 0; row < targets_.size(); ++row) {
    const double target = targets_[row];
    const double mean = std::exp(log_exposures_[row] + log_rates[row]);
    const double log_ratio = target > 0 ? std::log(target / mean) : 0;
    sum += weights_[row] *
           (family_ == Family::poisson ? target * log_ratio - target + mean : target / mean - 1 - log_ratio);
  }
  return std::max(2 * sum, 0.0);
}

double Likelihood::log_likelihood(const Eigen::VectorXd& log_rates) const {
  const Eigen::ArrayXd scores = log_exposures_ + log_rates;
  const Eigen::ArrayXd targets = targets_;
  if (family_ == Family::poisson) {
    if ((targets != targets.floor()).any()) return undefined;
    return (targets * scores - scores.exp() - (targets + 1).unaryExpr(&log_gamma)).sum();
  }
  const double shape = static_cast<double>(targets.size()) / deviance(log_rates);
  constexpr double shape_of_rounding = 1e12;
  if (shape > shape_of_rounding) return undefined;
  const Eigen::ArrayXd scaled = shape * targets / scores.exp();
  return (shape * scaled.log() - scaled - targets.log() - log_gamma(shape)).sum();
}

}  // namespace foldwise::glm
