#pragma once

#include "../numerics/simd.hpp"
#include "layers.hpp"

namespace foldwise::nn {

/// Computes the outputs of a network of ReLU units for a batch of rows, and keeps the values that feed each layer. Only
/// the constructor allocates.
class ForwardPass {
 public:
  ForwardPass(const Shape& shape, Index most_rows);
  [[nodiscard]] float* inputs(Index row) { return &feeds_[0](row, 0); }
  [[nodiscard]] const FloatMatrix& feed(Index layer) const { return feeds_[layer]; }
  [[nodiscard]] std::span<const float> outputs(Index row) const {
    return {&outputs_(row, 0), static_cast<std::size_t>(shape_.outputs)};
  }

  void run(const Layers& weights, Index first, Index count);

 private:
  Shape shape_;
  std::vector<FloatMatrix> feeds_;
  FloatMatrix outputs_;
};

/// Computes the gradient by back-propagation. Only the constructor allocates.
class BackwardPass {
 public:
  BackwardPass(const Shape& shape, Index most_rows);

  /// For the caller to fill: the derivatives of the loss by one row's outputs.
  [[nodiscard]] std::span<float> output_slopes(Index row) {
    return {&slopes_.back()(row, 0), static_cast<std::size_t>(shape_.outputs)};
  }

  /// The derivatives of the loss by the weights.
  const Layers& run(const Layers& weights, const ForwardPass& forward, Index rows);

 private:
  void propagate(Index layer, const FloatMatrix& weights, const ForwardPass& forward, Index rows);

  Shape shape_;
  std::vector<FloatMatrix> slopes_;  ///< The loss's derivatives by each layer's sums, before the ReLU.
  Layers gradient_;
  Layers transposed_;
};

}  // namespace foldwise::nn
