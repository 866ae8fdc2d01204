#include "passes.hpp"

namespace foldwise::nn {

using numerics::Left;
using numerics::Right;

FloatMatrix batch_matrix(Index rows, Index columns) {
  return FloatMatrix::Zero(rows, padded(columns) | numerics::panel_width);
}

void run_layer(const Left& feed, const FloatMatrix& weights, Index depth, float* values, Index step) {
  numerics::multiply(feed, Right::of(weights, weights.cols()), depth, [=](Index row, Index unit, Floats sums) {
    numerics::store(values + row * step + unit, xsimd::max(Floats(0.0F), sums));
  });
}

void sum_over_rows(const FloatMatrix& left, Index height, const FloatMatrix& right, Index rows, FloatMatrix& product) {
  numerics::multiply(Left::columns_of(left, height), Right::of(right, product.cols()), rows, numerics::into(product));
}

ForwardPass::ForwardPass(const Shape& shape, Index most_rows)
    : shape_(shape),
      outputs_(batch_matrix(shape.outputs, most_rows)),
      transposed_(FloatMatrix::Zero(shape.feeding(shape.output_layer()) + 1, padded(shape.outputs))),
      by_rows_(most_rows, padded(shape.outputs)),
      one_row_(shape.outputs) {
  for (const Index units : shape.hidden) {
    values_.push_back(batch_matrix(most_rows, padded(units) + 1));
    values_.back().col(padded(units)).setOnes();
  }
}

std::span<const float> ForwardPass::outputs_of(Index row) {
  for (Index output = 0; output < shape_.outputs; ++output) one_row_[output] = outputs_(output, row);
  return one_row_;
}

void ForwardPass::run(const Layers& weights, Index rows) {
  for (Index layer = 1; layer < shape_.output_layer(); ++layer) {
    run_layer(Left::rows_of(values_[layer - 1], 0, rows), weights[layer], weights[layer].rows(), values_[layer].data(),
              values_[layer].cols());
  }
  run_output_layer(weights.back(), rows);
}

/// A few outputs would leave most of a vector empty, so each is an inner product. More are a matrix product.
void ForwardPass::run_output_layer(const FloatMatrix& weights, Index rows) {
  const FloatMatrix& feed = values_.back();
  const Index units = transposed_.rows() - 1;
  if (shape_.outputs > 3) {
    transposed_.leftCols(shape_.outputs) = weights.leftCols(units + 1).transpose();
    numerics::multiply(Left::rows_of(feed, 0, rows), Right::of(transposed_, transposed_.cols()), units + 1,
                       numerics::into(by_rows_));
    outputs_.leftCols(rows) = by_rows_.topLeftCorner(rows, shape_.outputs).transpose();
    return;
  }
  for (Index output = 0; output < shape_.outputs; ++output) {
    const float* own = &weights(output, 0);
    for (Index row = 0; row < rows; ++row) {
      Floats sums(0.0F);
      for (Index unit = 0; unit < units; unit += numerics::lanes)
        sums = xsimd::fma(numerics::load(own + unit), numerics::load(&feed(row, unit)), sums);
      outputs_(output, row) = xsimd::hadd(sums) + own[units];
    }
  }
}

BackwardPass::BackwardPass(const Shape& shape, Index most_rows) : shape_(shape), transposed_(shape.hidden.size()) {
  for (const Index units : shape.hidden) slopes_.push_back(batch_matrix(most_rows, units));
  slopes_.push_back(batch_matrix(shape.outputs, most_rows));
  for (Index layer = 1; layer < shape.output_layer(); ++layer) {
    transposed_[layer].resize(padded(shape.hidden[layer]), shape.feeding(layer));
  }
}

const FloatMatrix& BackwardPass::run(const Layers& weights, const ForwardPass& forward, Index rows, Layers& gradient) {
  const Index last = shape_.output_layer();
  numerics::multiply(Left::rows_of(slopes_[last], 0, shape_.outputs),
                     Right::of(forward.values(last - 1), gradient[last].cols()), rows, numerics::into(gradient[last]));
  propagate(last, Left::columns_of(slopes_[last], rows), weights[last], forward);
  for (Index layer = last - 1; layer > 0; --layer) {
    sum_over_rows(forward.values(layer - 1), gradient[layer].rows(), slopes_[layer], rows, gradient[layer]);
    transposed_[layer] = weights[layer].topRows(shape_.feeding(layer)).transpose();
    propagate(layer, Left::rows_of(slopes_[layer], 0, rows), transposed_[layer], forward);
  }
  return slopes_[0];
}

/// Computes the slopes of the layer before `layer` from its own. `weights` has a row for each unit of `layer`.
void BackwardPass::propagate(Index layer, Left slopes, const FloatMatrix& weights, const ForwardPass& forward) {
  const FloatMatrix& feed = forward.values(layer - 1);
  numerics::multiply(slopes, Right::of(weights, shape_.feeding(layer)), weights.rows(),
                     [keep = numerics::into(slopes_[layer - 1]), values = feed.data(), step = feed.cols()](
                         Index row, Index unit, Floats sums) {
                       const Floats zero(0.0F);
                       keep(row, unit, xsimd::select(numerics::load(values + row * step + unit) > zero, sums, zero));
                     });
}

}  // namespace foldwise::nn
