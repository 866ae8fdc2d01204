#pragma once

#include "layers.hpp"

namespace foldwise::nn {

/// The Adam optimizer (Kingma and Ba 2014), with their decay rates, on a loss plus a quadratic penalty.
///
/// The weights and moments of a ReLU unit that is never active keep decaying towards 0. They would become subnormal
/// numbers, which are a hundred times slower on some processors. So negligible values are set to 0, and epsilon is
/// added to the squared gradient, where it acts as a floor.
class Adam {
 public:
  /// The penalty is the sum of penalties * weights^2 / 2.
  Adam(const Shape& shape, Layers penalties);

  void step(Layers& weights, const Layers& gradient, double rate);

 private:
  void step_layer(Index layer, float* weights, const float* gradient, float rate);

  Layers penalties_;
  Layers means_;
  Layers squares_;
  double mean_bias_ = 1;  ///< The decay rates to the power of the steps taken.
  double square_bias_ = 1;
};

}  // namespace foldwise::nn
