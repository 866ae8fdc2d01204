#pragma once

#include <foldwise/context.hpp>

#include "centred_rows.hpp"

namespace foldwise::glm {

/// The Hessian S of a loss with respect to the slopes, with the intercept profiled out. With h the rows' second
/// derivatives and c the mean row under the weights h, S = sum of h (x - c)(x - c)'.
class Curvature {
 public:
  /// The largest order of a square matrix that is formed explicitly.
  static constexpr Index largest_matrix = 2'000;

  /// Borrows all three.
  Curvature(const CentredRows& features, const Eigen::VectorXd& hessians, const Context& context);

  /// The sum of h.
  [[nodiscard]] double total() const { return total_; }
  /// The weighted mean row c.
  [[nodiscard]] const Eigen::VectorXd& mean() const { return mean_; }

  /// In file order, the columns that the intercept and the columns before them do not explain. R keeps the same ones.
  [[nodiscard]] Indices independent_columns() const;

  /// Solves (S + lambda I) x = right by a factorization, in the `free` columns alone. The others get 0.
  [[nodiscard]] Eigen::VectorXd solve_directly(const Eigen::VectorXd& right, double lambda, const Indices& free) const;

  /// The same in all columns by conjugate gradients, which never write S out. It needs a lambda above 0.
  [[nodiscard]] Eigen::VectorXd solve_iteratively(const Eigen::VectorXd& right, double lambda) const;

  /// The inverse of S in the `free` columns alone.
  [[nodiscard]] Eigen::MatrixXd inverse(const Indices& free) const;

  /// trace(S (S + lambda I)^-1), for a lambda above 0. Undefined if both rows and columns exceed largest_matrix.
  [[nodiscard]] double effective_slopes(double lambda) const;

 private:
  [[nodiscard]] Eigen::VectorXd times(const Eigen::VectorXd& slopes) const;
  [[nodiscard]] Eigen::MatrixXd matrix() const;
  [[nodiscard]] Eigen::MatrixXd row_products() const;

  const CentredRows& features_;
  const Eigen::VectorXd& hessians_;
  const Context& context_;
  double total_;
  Eigen::VectorXd mean_;
};

}  // namespace foldwise::glm
