#pragma once

#include "../core/triangle.hpp"

namespace foldwise::linear {

/// The least-squares fit to a design that is not wide.
struct LeastSquaresSolution {
  const Design& design;
  Triangle triangle;
  TriangleSolution reduced;
  Affine functions;

  LeastSquaresSolution(const Design& problem, const Context& context)
      : design(problem),
        triangle(design, context),
        reduced(design, triangle),
        functions(triangle.means.through(design, reduced.slopes())) {}

  [[nodiscard]] Index coefficient_count() const { return reduced.rank() + 1; }
  [[nodiscard]] Affine orthonormal_functions() const { return reduced.orthonormal_functions(design, triangle.means); }

  /// The diagonal of the hat matrix.
  [[nodiscard]] std::vector<double> leverages(const Context& context) const {
    const Affine orthonormal = orthonormal_functions();
    std::vector<double> leverages(design.count());
    for_all_blocks(design.all(), design.width(), context, [&](const Selection& block) {
      const arma::vec squares = arma::sum(arma::square(orthonormal.on_block(design.terms(), block)), 1);
      for (Index index = 0; index < block.count; ++index) {
        leverages[block[index]] = design.rows().weight(block[index]) * squares[index];
      }
    });
    return leverages;
  }
};

}  // namespace foldwise::linear
