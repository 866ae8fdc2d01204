#include "passes.hpp"

#include "../numerics/tiles.hpp"

namespace foldwise::nn {
namespace {

/// A matrix of zeros whose rows are an odd number of cache lines long. The entries of a column then fall into different
/// cache sets, so walking down a column uses the whole cache.
FloatMatrix batch_matrix(Index rows, Index columns) {
  return FloatMatrix::Zero(rows, padded(columns) | numerics::panel_width);
}

void sum_over_rows(const FloatMatrix& left, const FloatMatrix& right, Index rows, FloatMatrix& product) {
  numerics::multiply(numerics::Left::columns_of(left, product.rows()), numerics::Right::of(right, product.cols()), rows,
                     numerics::into(product));
}

}  // namespace

ForwardPass::ForwardPass(const Shape& shape, Index most_rows) : shape_(shape), outputs_(most_rows, shape.outputs) {
  for (Index layer = 0; layer <= shape.output_layer(); ++layer) {
    feeds_.emplace_back(batch_matrix(most_rows, shape.feeding(layer) + 1));
    feeds_.back().col(shape.feeding(layer)).setOnes();
  }
}

void ForwardPass::run(const Layers& weights, Index first, Index count) {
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

BackwardPass::BackwardPass(const Shape& shape, Index most_rows)
    : shape_(shape), gradient_(zero_layers(shape)), transposed_(shape.hidden.size()) {
  for (const Index units : shape.hidden) slopes_.push_back(batch_matrix(most_rows, units));
  slopes_.emplace_back(most_rows, shape.outputs);
  for (Index layer = 1; layer < shape.output_layer(); ++layer) {
    transposed_[layer].resize(padded(shape.hidden[layer]), shape.feeding(layer));
  }
}

const Layers& BackwardPass::run(const Layers& weights, const ForwardPass& forward, Index rows) {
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

/// Computes the slopes of the layer before `layer` from its own. `weights` has a row for each unit of `layer`.
void BackwardPass::propagate(Index layer, const FloatMatrix& weights, const ForwardPass& forward, Index rows) {
  const FloatMatrix& feed = forward.feed(layer);
  numerics::multiply(numerics::Left::rows_of(slopes_[layer], 0, rows),
                     numerics::Right::of(weights, shape_.feeding(layer)), weights.rows(),
                     [keep = numerics::into(slopes_[layer - 1]), values = feed.data(), step = feed.cols()](
                         Index row, Index unit, Floats sums) {
                       const Floats zero(0.0F);
                       keep(row, unit, xsimd::select(numerics::load(values + row * step + unit) > zero, sums, zero));
                     });
}

}  // namespace foldwise::nn
