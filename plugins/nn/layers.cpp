#include "layers.hpp"

#include <cmath>
#include <utility>

namespace foldwise::nn {

std::pair<Index, Index> Shape::rows_and_columns(Index layer) const {
  if (layer == output_layer()) return {outputs, padded(feeding(layer) + 1)};
  return {feeding(layer) + 1, padded(hidden[layer])};
}

Index Shape::weight_count() const {
  Index count = 0;
  Index fan_in = inputs;
  for (const Index units : hidden) count += (std::exchange(fan_in, units) + 1) * units;
  return count + (fan_in + 1) * outputs;
}

Layers zero_layers(const Shape& shape) {
  Layers layers;
  for (Index layer = 0; layer <= shape.output_layer(); ++layer) {
    const auto [rows, columns] = shape.rows_and_columns(layer);
    layers.emplace_back(FloatMatrix::Zero(rows, columns));
  }
  return layers;
}

Layers random_layers(const Shape& shape, Random& random) {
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
