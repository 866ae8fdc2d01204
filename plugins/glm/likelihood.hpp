// The two families, in terms of a row's score s, which is the logarithm of its mean m. A row's loss is its weight
// times half its deviance. Up to terms that do not depend on s:
//
//     Poisson:  loss = m - y s,     gradient = m - y,      hessian = m
//     gamma:    loss = y / m + s,   gradient = 1 - y / m,  hessian = y / m
#pragma once

#include <foldwise/eigen.hpp>
#include <string>

namespace foldwise::glm {

enum class Family { poisson, gamma };

/// The logarithms of the exposures in `column`, or zeros if that name is empty. Throws InvalidInput unless the column
/// holds positive numbers.
Eigen::VectorXd log_exposures(const Matrix& features, const std::string& column);

/// The first and second derivatives of each row's weighted loss with respect to its score.
struct Derivatives {
  Eigen::VectorXd gradients{};
  Eigen::VectorXd hessians{};
};

/// The loss of the training rows, as a function of the logarithms of their rates: score = log exposure + log rate.
class Likelihood {
 public:
  /// Borrows the rows. Throws InvalidInput for a target that the family cannot give.
  Likelihood(Family family, const Rows& rows, Eigen::VectorXd log_exposures);

  [[nodiscard]] Family family() const { return family_; }
  [[nodiscard]] const Eigen::VectorXd& weights() const { return weights_; }

  /// The one rate for all rows that has the least loss.
  [[nodiscard]] double best_constant_rate() const;

  [[nodiscard]] Derivatives derivatives(const Eigen::VectorXd& log_rates) const;

  /// The change in the loss when the scores move by `moves` from the point with the derivatives `from`. Subtracting two
  /// losses would lose these digits to cancellation near the minimum.
  [[nodiscard]] double rise(const Derivatives& from, const Eigen::VectorXd& moves) const;

  [[nodiscard]] double deviance(const Eigen::VectorXd& log_rates) const;

  /// Includes all constants and ignores the weights. The gamma distribution has the dispersion deviance / rows, as in
  /// R. It is undefined for Poisson targets that are not whole numbers, and for an exact gamma fit.
  [[nodiscard]] double log_likelihood(const Eigen::VectorXd& log_rates) const;

 private:
  Family family_;
  Eigen::Map<const Eigen::VectorXd> targets_;
  Eigen::VectorXd weights_;
  Eigen::VectorXd log_exposures_;
};

}  // namespace foldwise::glm
