#pragma once

#include "../core/classes.hpp"
#include "../core/summed_loss.hpp"

namespace foldwise::linear {

/// The summed log loss. Two classes share one output, the log-odds. Otherwise each class that has training rows has its
/// own output, and under a squared penalty each row of a point sums to 0. A residual is weight (probability -
/// indicator).
class Likelihood final : public SummedLoss {
 public:
  Likelihood(const Design& design, const Context& context)
      : Likelihood(design, PresentClasses(design.rows()), context) {}
  [[nodiscard]] Index class_count() const { return classes_.count(); }
  [[nodiscard]] arma::mat start() const override;
  [[nodiscard]] bool is_quadratic() const override { return false; }
  [[nodiscard]] Curvature curvature() const override;

  /// The functions of a point, arranged as the scores of all the classes, absent ones included.
  [[nodiscard]] Affine scores(const arma::mat& point) const;

  /// Each row's probability of one class, at the last point evaluated. With a single output, the class is 1.
  [[nodiscard]] arma::vec probabilities(Index output) const;

  /// At the last point evaluated: weight p (1 - p).
  [[nodiscard]] arma::vec variances(Index output) const;

 private:
  Likelihood(const Design& design, const PresentClasses& classes, const Context& context);
  double differentiate(arma::mat& scores, const Selection& block) const override;

  PresentClasses classes_;
  arma::vec labels_;  ///< Among the present classes.
};

}  // namespace foldwise::linear
