#include "squared_error.hpp"

namespace foldwise::linear {

SquaredError::SquaredError(const Design& design, const Context& context)
    : SummedLoss(design, design.outputs(), context), targets_(design.count(), design.outputs(), arma::fill::none) {
  const arma::rowvec centre = design.target_centre();
  for (Index output = 0; output < outputs(); ++output) {
    for (Index row = 0; row < design.count(); ++row)
      targets_.at(row, output) = design.target(row, output) - centre[output];
  }
}

arma::mat SquaredError::start() const {
  arma::mat point(height(), outputs());
  for (Index output = 0; output < outputs(); ++output) {
    point.at(0, output) = arma::dot(weights(), targets_.col(output)) / total_weight();
  }
  return point;
}

Curvature SquaredError::curvature() const { return {arma::repmat(weights(), 1, outputs())}; }

Affine SquaredError::predictions(const arma::mat& point) const {
  Affine centred = functions(point);
  centred.levels += design().target_centre();
  return centred;
}

double SquaredError::differentiate(arma::mat& scores, const Selection& block) const {
  double squares = 0;
  for (Index output = 0; output < outputs(); ++output) {
    for (Index row = block.first; row < block.first + block.count; ++row) {
      const double residual = scores.at(row, output) - targets_.at(row, output);
      scores.at(row, output) = weights()[row] * residual;
      squares += scores.at(row, output) * residual;
    }
  }
  return squares / 2;
}

}  // namespace foldwise::linear
