#pragma once

#include "../core/triangle.hpp"

namespace foldwise::linear {

/// The least-squares fit to a design that is not wide.
struct LeastSquaresSolution {
  const Design& design;
  Triangle triangle;
  TriangleSolution reduced;
  Affine functions;

  LeastSquaresSolution(const Design& problem, const Context& context);
  [[nodiscard]] Index coefficient_count() const { return reduced.rank() + 1; }
  [[nodiscard]] Affine orthonormal_functions() const { return reduced.orthonormal_functions(design, triangle.means); }

  /// The diagonal of the hat matrix.
  [[nodiscard]] std::vector<double> leverages(const Context& context) const;
};

}  // namespace foldwise::linear
