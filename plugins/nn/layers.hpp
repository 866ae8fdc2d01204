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

  /// The number of values that feed a layer, without the constant 1 for the bias. Hidden layers are padded with units
  /// whose weights are zero. They get no gradient, so they stay zero.
  [[nodiscard]] Index feeding(Index layer) const { return layer == 0 ? inputs : padded(hidden[layer - 1]); }
  [[nodiscard]] Index output_layer() const { return std::ssize(hidden); }

  /// The size of a layer's weight matrix. A hidden layer has a row for each value that feeds it, with the biases last.
  /// The output layer has too few units to fill a SIMD vector, so it is transposed, with a row for each output.
  [[nodiscard]] std::pair<Index, Index> rows_and_columns(Index layer) const;

  [[nodiscard]] Index weight_count() const;
};

/// One number for each weight, a matrix a layer.
using Layers = std::vector<FloatMatrix>;

Layers zero_layers(const Shape& shape);

/// Uniform within sqrt(6 / (fan in + fan out)) (Glorot and Bengio 2010). The outputs' biases are zero.
Layers random_layers(const Shape& shape, Random& random);

}  // namespace foldwise::nn
