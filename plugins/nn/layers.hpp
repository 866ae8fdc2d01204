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
  [[nodiscard]] std::pair<Index, Index> rows_and_columns(Index layer) const;

  [[nodiscard]] Index weight_count() const;
};

/// One number for each weight, a matrix a layer.
using Layers = std::vector<FloatMatrix>;

Layers zero_layers(const Shape& shape);

/// Uniform within sqrt(6 / (fan in + fan out)) (Glorot and Bengio 2010). The outputs' biases are zero.
Layers random_layers(const Shape& shape, Random& random);

}  // namespace foldwise::nn
