#pragma once

#include "../core/algebra.hpp"
#include "hessian.hpp"
#include "penalty.hpp"

namespace foldwise::linear {

/// The inverse of the penalized Hessian at some earlier point. It affects how fast the solver converges but not the
/// minimum that it finds, so it may be rough. It is summed in single precision as long as that gives a usable factor.
/// If the whole Hessian would be too large, the blocks between different classes are left out.
class Preconditioner {
 public:
  Preconditioner(const Likelihood& likelihood, const Context& context);
  [[nodiscard]] bool is_whole() const { return layout_ == Layout::whole; }
  /// Whether it is the inverse of the whole, undamped Hessian, and so gives Newton's step just after `refresh`.
  [[nodiscard]] bool is_exact() const { return is_whole() && !damped_; }

  /// Whether no column is nearly explained by the others, even with the penalty.
  [[nodiscard]] bool is_well_conditioned() const { return precision_ == Precision::single && least_pivot_ > 3e-3; }

  /// The trace of the stored blocks of the loss's Hessian, without the penalty.
  [[nodiscard]] double trace() const;

  /// Roughly what `refresh` costs, in passes over the rows.
  [[nodiscard]] double cost() const;

  /// Computes the Hessian anew, at the last point that the likelihood evaluated.
  void refresh(const SlopePenalty& penalty);

  /// Factorizes the stored Hessian with another penalty. If that fails it turns to double precision, and then to
  /// damping.
  void set_penalty(const SlopePenalty& penalty);

  [[nodiscard]] arma::mat solve(arma::mat gradient) const;

 private:
  /// What is stored: the whole Hessian, its diagonal block for each class, or the mean of those blocks.
  enum class Layout { whole, block_per_class, shared };

  static Layout layout_for(const Likelihood& likelihood);
  void measure();
  bool factorize(const SlopePenalty& penalty, double damping);

  const Likelihood& likelihood_;
  const Context& context_;
  Layout layout_;
  Precision precision_ = Precision::single;
  bool damped_ = false;
  double least_pivot_ = 1;  ///< The smallest square of a pivot, as a share of its diagonal entry.
  std::vector<arma::mat> blocks_;
  std::vector<Factor> factors_;
};

}  // namespace foldwise::linear
