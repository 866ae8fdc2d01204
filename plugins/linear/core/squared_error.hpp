#pragma once

#include "summed_loss.hpp"

namespace foldwise::linear {

/// Half the weighted sum of the squared residuals. The levels of its points are measured from the design's centre of
/// the targets.
class SquaredError final : public SummedLoss {
 public:
  SquaredError(const Design& design, const Context& context);
  [[nodiscard]] arma::mat start() const override;
  [[nodiscard]] bool is_quadratic() const override { return true; }
  [[nodiscard]] Curvature curvature() const override;

  /// The functions of a point, in the units of the targets.
  [[nodiscard]] Affine predictions(const arma::mat& point) const;

 private:
  double differentiate(arma::mat& scores, const Selection& block) const override;

  arma::mat targets_;
};

}  // namespace foldwise::linear
