// The passes through a network of ReLU units, for a batch of rows. The caller computes the first layer.
#pragma once

#include "../numerics/tiles.hpp"
#include "layers.hpp"

namespace foldwise::nn {

/// A matrix of zeros whose rows are an odd number of cache lines long. The entries of a column then fall into different
/// cache sets, so walking down a column uses the whole cache.
FloatMatrix batch_matrix(Index rows, Index columns);

/// Writes ReLU(feed times the first `depth` rows of `weights`), with `step` numbers from one row to the next.
void run_layer(const numerics::Left& feed, const FloatMatrix& weights, Index depth, float* values, Index step);

/// Writes left' right, over the first `rows` rows of each, into the first `height` rows of `product`.
void sum_over_rows(const FloatMatrix& left, Index height, const FloatMatrix& right, Index rows, FloatMatrix& product);

/// Computes the outputs, and keeps the values of each hidden layer. Only the constructor allocates.
class ForwardPass {
 public:
  ForwardPass(const Shape& shape, Index most_rows);

  /// The values of a hidden layer's units, followed by a 1. Those of layer 0 are for the caller to fill.
  [[nodiscard]] FloatMatrix& values(Index layer) { return values_[layer]; }
  [[nodiscard]] const FloatMatrix& values(Index layer) const { return values_[layer]; }

  /// A row for each output and a column for each row of the batch, padded.
  [[nodiscard]] const FloatMatrix& outputs() const { return outputs_; }
  /// Valid until the next call.
  [[nodiscard]] std::span<const float> outputs_of(Index row);

  void run(const Layers& weights, Index rows);

 private:
  void run_output_layer(const FloatMatrix& weights, Index rows);

  Shape shape_;
  std::vector<FloatMatrix> values_;
  FloatMatrix outputs_;
  FloatMatrix transposed_;  ///< The output layer's weights.
  FloatMatrix by_rows_;     ///< The outputs, transposed.
  std::vector<float> one_row_;
};

/// Computes the gradient by back-propagation. Only the constructor allocates.
class BackwardPass {
 public:
  BackwardPass(const Shape& shape, Index most_rows);

  /// For the caller to fill: the gradient of the loss with respect to ForwardPass::outputs.
  [[nodiscard]] FloatMatrix& output_slopes() { return slopes_.back(); }

  /// Writes the gradient with respect to the weights of every layer but the first. Returns the gradient with respect to
  /// the first layer's pre-activations.
  const FloatMatrix& run(const Layers& weights, const ForwardPass& forward, Index rows, Layers& gradient);

 private:
  void propagate(Index layer, numerics::Left slopes, const FloatMatrix& weights, const ForwardPass& forward);

  Shape shape_;
  std::vector<FloatMatrix> slopes_;  ///< The gradient with respect to each layer's pre-activations.
  Layers transposed_;
};

}  // namespace foldwise::nn
