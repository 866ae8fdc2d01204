#pragma once

#include <foldwise/random.hpp>

#include "../numerics/simd.hpp"

namespace foldwise::nn {

using numerics::FloatMatrix;
using numerics::Floats;
using numerics::padded;

struct Shape {
  Index inputs = 0;
  Indices hidden{};  ///< At least one layer.
  Index outputs = 1;

  static constexpr Index most_units = 100'000;

  /// The values that feed a layer, not counting the constant 1 that follows them. Hidden layers are padded with units
  /// whose weights are zero and, having no gradient, stay so.
  [[nodiscard]] Index feeding(Index layer) const { return layer == 0 ? inputs : padded(hidden[layer - 1]); }
  [[nodiscard]] Index output_layer() const { return std::ssize(hidden); }

  /// A hidden layer has a row for each value that feeds it, the biases last. The output layer, which is too narrow for
  /// that to fill a vector, has a row for each output.
  [[nodiscard]] std::pair<Index, Index> rows_and_columns(Index layer) const {
    if (layer == output_layer()) return {outputs, padded(feeding(layer) + 1)};
    return {feeding(layer) + 1, padded(hidden[layer])};
  }

  [[nodiscard]] Index weight_count() const {
    Index count = 0;
    Index fan_in = inputs;
    for (const Index units : hidden) count += (std::exchange(fan_in, units) + 1) * units;
    return count + (fan_in + 1) * outputs;
  }
};

/// One number for each weight, a matrix a layer.
using Layers = std::vector<FloatMatrix>;

inline Layers zero_layers(const Shape& shape) {
  Layers layers;
  for (Index layer = 0; layer <= shape.output_layer(); ++layer) {
    const auto [rows, columns] = shape.rows_and_columns(layer);
    layers.emplace_back(FloatMatrix::Zero(rows, columns));
  }
  return layers;
}

/// Uniform within sqrt(6 / (fan in + fan out)) (Glorot and Bengio 2010). The outputs' biases are zero.
inline Layers random_layers(const Shape& shape, Random& random) {
  Layers layers = zero_layers(shape);
  for (Index layer = 0; layer <= shape.output_layer(); ++layer) {
    const bool is_output = layer == shape.output_layer();
    const Index fan_in = layer == 0 ? shape.inputs : shape.hidden[layer - 1];
    const Index fan_out = is_output ? shape.outputs : shape.hidden[layer];
    const double bound = std::sqrt(6.0 / static_cast<double>(fan_in + fan_out));
    const auto draw = [&] { return static_cast<float>(bound * (2 * random.uniform() - 1)); };
    for (Index from = 0; from < fan_in; ++from) {
      for (Index to = 0; to < fan_out; ++to) (is_output ? layers[layer](to, from) : layers[layer](from, to)) = draw();
    }
    for (Index to = 0; to < fan_out && !is_output; ++to) layers[layer](shape.feeding(layer), to) = draw();
  }
  return layers;
}

}  // namespace foldwise::nn
