#include "solution.hpp"

namespace foldwise::linear {

LeastSquaresSolution::LeastSquaresSolution(const Design& problem, const Context& context)
    : design(problem),
      triangle(design, context),
      reduced(design, triangle),
      functions(triangle.means.through(design, reduced.slopes())) {}

std::vector<double> LeastSquaresSolution::leverages(const Context& context) const {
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

}  // namespace foldwise::linear
