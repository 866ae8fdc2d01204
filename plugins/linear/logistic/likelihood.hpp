#pragma once

#include "../core/classes.hpp"

namespace foldwise::linear {

struct LossAndGradient {
  double loss = 0;
  arma::mat gradient;

  LossAndGradient& operator+=(const LossAndGradient& other);
};

/// The summed log loss as a function of the coefficients, which are called a point. A point has a column [level,
/// slopes] for each output. Two classes share one output, the log-odds. Otherwise each class that has training rows has
/// its own output, and each row of a point sums to 0. The design's features must not be expanded.
class Likelihood {
 public:
  Likelihood(const Design& design, const Context& context);
  [[nodiscard]] const Design& design() const { return design_; }
  [[nodiscard]] Index class_count() const { return classes_.count(); }
  [[nodiscard]] Index height() const { return 1 + design_.term_count(); }
  [[nodiscard]] Index outputs() const { return static_cast<Index>(residuals_.n_cols); }
  [[nodiscard]] double total_weight() const { return total_weight_; }
  [[nodiscard]] const arma::vec& weights() const { return weights_; }

  /// The best point with no slopes.
  [[nodiscard]] arma::mat start() const;

  /// The functions of a point, a column for each output.
  [[nodiscard]] Affine functions(const arma::mat& point) const;

  /// The same functions, arranged as the scores of all the classes, absent ones included.
  [[nodiscard]] Affine scores(const arma::mat& point) const;

  /// The loss and its gradient, from one pass over the rows. It also keeps the residuals that the functions below read.
  LossAndGradient evaluate(const arma::mat& point);

  /// At the last point evaluated: weight (probability - indicator), a row for each row.
  [[nodiscard]] const arma::mat& residuals() const { return residuals_; }

  /// Each row's probability of one class, at the last point evaluated. With a single output, the class is 1.
  [[nodiscard]] arma::vec probabilities(Index output) const;

  /// At the last point evaluated: weight p (1 - p).
  [[nodiscard]] arma::vec variances(Index output) const;

 private:
  [[nodiscard]] bool is_binary() const;
  void add_block(const arma::mat& point, const Selection& block, LossAndGradient& sum);

  const Design& design_;
  const Context& context_;
  PresentClasses classes_;
  arma::vec centre_;
  arma::vec labels_;  ///< Among the present classes.
  arma::vec weights_;
  double total_weight_ = 0;
  arma::mat residuals_;
};

}  // namespace foldwise::linear
