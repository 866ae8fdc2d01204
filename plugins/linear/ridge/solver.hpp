#pragma once

#include <optional>

#include "../core/scatter.hpp"
#include "../core/triangle.hpp"

namespace foldwise::linear {

/// The normal equations of ridge regression.
struct NormalEquations {
  const Scatter& scatter;

  [[nodiscard]] std::optional<Factor> factor(double lambda) const;

  /// Whether the factor exists and magnifies rounding errors by no more than most_amplification.
  [[nodiscard]] bool is_trusted(const std::optional<Factor>& factorized, double lambda) const;

  /// The slopes for each of `lambdas`, which are in descending order, side by side. The result ends before the first
  /// penalty that is too weak for the normal equations to be trusted.
  [[nodiscard]] arma::mat solve_while_trusted(std::span<const double> lambdas, const Context& context) const;
};

/// Ridge regression on a design that is not wide: by the normal equations where they can be trusted, else by QR.
class RidgeSolver {
 public:
  RidgeSolver(const Design& design, const Context& context);
  RidgeSolver(const RidgeSolver&) = delete;
  RidgeSolver& operator=(const RidgeSolver&) = delete;

  /// The functions for each of `lambdas`, which are in descending order.
  [[nodiscard]] Affine solve(std::span<const double> lambdas);

  /// The trace of the hat matrix: 1 + trace(I - lambda (X'WX + lambda I)^-1).
  [[nodiscard]] double trace(double lambda);

 private:
  TriangleSolution solve_by_qr(double lambda);

  const Design& design_;
  const Context& context_;
  Scatter scatter_;
  NormalEquations equations_;
  std::optional<Triangle> triangle_;
};

}  // namespace foldwise::linear
