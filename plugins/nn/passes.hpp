#pragma once

#include "../numerics/tiles.hpp"
#include "layers.hpp"

namespace foldwise::nn {

/// Zeros. A row is an odd number of cache lines, so that walking down a column uses the whole cache.
inline FloatMatrix batch_matrix(Index rows, Index columns) {
  return FloatMatrix::Zero(rows, padded(columns) | numerics::panel_width);
}

/// The way of a batch of rows through a network of ReLU units. It allocates only when it is made.
class ForwardPass {
 public:
  ForwardPass(const Shape& shape, Index most_rows) : shape_(shape), outputs_(most_rows, shape.outputs) {
    for (Index layer = 0; layer <= shape.output_layer(); ++layer) {
      feeds_.emplace_back(batch_matrix(most_rows, shape.feeding(layer) + 1));
      feeds_.back().col(shape.feeding(layer)).setOnes();
    }
  }

  [[nodiscard]] float* inputs(Index row) { return &feeds_[0](row, 0); }
  [[nodiscard]] const FloatMatrix& feed(Index layer) const { return feeds_[layer]; }
  [[nodiscard]] std::span<const float> outputs(Index row) const {
    return {&outputs_(row, 0), static_cast<std::size_t>(shape_.outputs)};
  }

  void run(const Layers& weights, Index first, Index count) {
    for (Index layer = 0; layer < shape_.output_layer(); ++layer) {
      numerics::multiply(numerics::Left::rows_of(feeds_[layer], first, count),
                         numerics::Right::of(weights[layer], weights[layer].cols()), weights[layer].rows(),
                         [keep = numerics::into(feeds_[layer + 1]), first](Index row, Index unit, Floats sums) {
                           keep(first + row, unit, xsimd::max(Floats(0.0F), sums));
                         });
    }
    for (Index row = first; row < first + count; ++row) {
      for (Index output = 0; output < shape_.outputs; ++output) {
        outputs_(row, output) = weights.back().row(output).dot(feeds_.back().row(row).head(weights.back().cols()));
      }
    }
  }

 private:
  Shape shape_;
  std::vector<FloatMatrix> feeds_;
  FloatMatrix outputs_;
};

/// Back-propagation. It allocates only when it is made.
class BackwardPass {
 public:
  BackwardPass(const Shape& shape, Index most_rows)
      : shape_(shape), gradient_(zero_layers(shape)), transposed_(shape.hidden.size()) {
    for (const Index units : shape.hidden) slopes_.push_back(batch_matrix(most_rows, units));
    slopes_.emplace_back(most_rows, shape.outputs);
    for (Index layer = 1; layer < shape.output_layer(); ++layer) {
      transposed_[layer].resize(padded(shape.hidden[layer]), shape.feeding(layer));
    }
  }

  /// For the caller to fill: the derivatives of the loss by one row's outputs.
  [[nodiscard]] std::span<float> output_slopes(Index row) {
    return {&slopes_.back()(row, 0), static_cast<std::size_t>(shape_.outputs)};
  }

  /// The derivatives of the loss by the weights.
  const Layers& run(const Layers& weights, const ForwardPass& forward, Index rows) {
    const Index last = shape_.output_layer();
    sum_over_rows(slopes_[last], forward.feed(last), rows, gradient_[last]);
    propagate(last, weights[last], forward, rows);
    for (Index layer = last - 1; layer >= 0; --layer) {
      sum_over_rows(forward.feed(layer), slopes_[layer], rows, gradient_[layer]);
      if (layer == 0) break;
      transposed_[layer] = weights[layer].topRows(shape_.feeding(layer)).transpose();
      propagate(layer, transposed_[layer], forward, rows);
    }
    return gradient_;
  }

 private:
  static void sum_over_rows(const FloatMatrix& left, const FloatMatrix& right, Index rows, FloatMatrix& product) {
    numerics::multiply(numerics::Left::columns_of(left, product.rows()), numerics::Right::of(right, product.cols()),
                       rows, numerics::into(product));
  }

  /// From a layer's slopes to those of the layer before. `weights` has a row for each of the layer's units.
  void propagate(Index layer, const FloatMatrix& weights, const ForwardPass& forward, Index rows) {
    const FloatMatrix& feed = forward.feed(layer);
    numerics::multiply(numerics::Left::rows_of(slopes_[layer], 0, rows),
                       numerics::Right::of(weights, shape_.feeding(layer)), weights.rows(),
                       [keep = numerics::into(slopes_[layer - 1]), values = feed.data(), step = feed.cols()](
                           Index row, Index unit, Floats sums) {
                         const Floats zero(0.0F);
                         keep(row, unit, xsimd::select(numerics::load(values + row * step + unit) > zero, sums, zero));
                       });
  }

  Shape shape_;
  std::vector<FloatMatrix> slopes_;  ///< By each layer's sums, before the ReLU.
  Layers gradient_;
  Layers transposed_;
};

}  // namespace foldwise::nn
