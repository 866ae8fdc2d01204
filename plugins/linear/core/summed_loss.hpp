#pragma once

#include "affine.hpp"
#include "rounded_rows.hpp"

namespace foldwise::linear {

/// The second derivatives of each row's loss in its scores. Every matrix has a row for each row and a column for each
/// output.
struct Curvature {
  arma::mat diagonal;
  /// These two are empty if the outputs do not interact. Otherwise a row's Hessian is weight (diag(p) - p p').
  arma::mat probabilities{};
  arma::vec weights{};

  /// Multiplies the changes of the scores, in a block of consecutive rows, by those rows' Hessians.
  void apply(arma::mat& changes, const Selection& block) const;

  /// One column of that product, for all the rows.
  [[nodiscard]] arma::vec applied(const arma::mat& changes, Index output) const;
};

/// The weighted sum of the rows' losses as a function of the coefficients, which are called a point. A point has a
/// column [level, slopes] for each output. The design's features must not be expanded.
class SummedLoss {
 public:
  virtual ~SummedLoss() = default;
  [[nodiscard]] const Design& design() const { return design_; }
  [[nodiscard]] Index height() const { return 1 + design_.term_count(); }
  [[nodiscard]] Index outputs() const { return static_cast<Index>(residuals_.n_cols); }
  [[nodiscard]] double total_weight() const { return total_weight_; }
  [[nodiscard]] const arma::vec& weights() const { return weights_; }

  /// The best point with no slopes.
  [[nodiscard]] virtual arma::mat start() const = 0;
  /// Whether the curvature is the same everywhere.
  [[nodiscard]] virtual bool is_quadratic() const = 0;
  /// At the last point evaluated.
  [[nodiscard]] virtual Curvature curvature() const = 0;

  /// The functions of a point, a column for each output.
  [[nodiscard]] Affine functions(const arma::mat& point) const;

  /// Makes `evaluate` read the rows from this single-precision copy, which is borrowed.
  void read_from(const RoundedRows& rounded) { rounded_ = &rounded; }
  [[nodiscard]] const RoundedRows* rounded() const { return rounded_; }

  /// The loss and its gradient, from one pass over the rows. It also keeps the residuals.
  LossAndGradient evaluate(const arma::mat& point);

  /// The loss of a point whose scores the caller already has. It also keeps the residuals.
  double evaluate_scores(const arma::mat& scores);

  /// The loss's derivative in each score, at the last point evaluated.
  [[nodiscard]] const arma::mat& residuals() const { return residuals_; }

 protected:
  SummedLoss(const Design& design, Index outputs, const Context& context);

  /// Returns the loss of a block of consecutive rows, and replaces their `scores` with its derivatives.
  virtual double differentiate(arma::mat& scores, const Selection& block) const = 0;

 private:
  void add_block(const arma::mat& point, const Selection& block, LossAndGradient& sum);
  LossAndGradient evaluate_panels(const arma::mat& point, const Selection& panels);

  const Design& design_;
  const Context& context_;
  const RoundedRows* rounded_ = nullptr;
  arma::vec centre_;
  arma::vec weights_;
  double total_weight_ = 0;
  arma::mat residuals_;
};

}  // namespace foldwise::linear
