#include "network.hpp"

#include <algorithm>
#include <cmath>

#include "../numerics/state.hpp"
#include "../numerics/tiles.hpp"
#include "passes.hpp"

namespace foldwise::nn {

void Network::predict(const Matrix& features, const PredictionBuffers& predictions, const Context& context) {
  constexpr Index block_size = 16 * numerics::tile_height;
  ForwardPass forward(shape, std::min(block_size, features.rows));
  FloatMatrix inputs = batch_matrix(std::min(block_size, features.rows), shape.inputs + 1);
  inputs.col(shape.inputs).setOnes();
  for (Index first = 0; first < features.rows; first += block_size) {
    context.throw_if_cancelled();
    const Index count = std::min(block_size, features.rows - first);
    for (Index row = 0; row < count; ++row) input.encode(features.row(first + row), &inputs(row, 0));
    run_layer(numerics::Left::rows_of(inputs, 0, count), weights[0], shape.inputs + 1, forward.values(0).data(),
              forward.values(0).cols());
    forward.run(weights, count);
    for (Index row = 0; row < count; ++row) {
      const std::span<const float> outputs = forward.outputs_of(row);
      for (const float value : outputs) {
        if (!std::isfinite(value)) throw Failure("a row is so far from the training rows that the network overflows");
      }
      output.decode(outputs, predictions.slice(first + row, 1));
    }
  }
}

NamedNumbers Network::facts() const { return {{"nn.weights", shape.weight_count()}, {"nn.epochs", epochs}}; }

void Network::save(ByteWriter& state) const {
  state.write(shape.hidden);
  numerics::write_entries(state, input.means);
  numerics::write_entries(state, input.factors);
  if (state_version >= 2) input.save_shaping(state);
  state.write(output.mean);
  state.write(output.deviation);
  state.write(epochs);
  for (const FloatMatrix& layer : weights) numerics::write_entries(state, layer);
}

Network Network::read(const SavedState& saved) {
  ByteReader state(saved.bytes);
  Network network;
  const Indices hidden = state.read_vector<Index>();
  ByteReader::require(!hidden.empty());
  for (const Index units : hidden) ByteReader::require(units >= 1 && units <= Shape::most_units);
  network.input = {numerics::read_entries<Eigen::VectorXd>(state, saved.column_count),
                   numerics::read_entries<Eigen::VectorXd>(state, saved.column_count)};
  network.state_version = saved.version;
  if (saved.version >= 2) network.input.read_shaping(state);
  network.output = {saved.class_count, numerics::read_finite(state), numerics::read_finite(state)};
  network.shape = {network.input.input_count(), hidden, network.output.output_count()};
  network.epochs = state.read<Index>();
  for (Index layer = 0; layer <= network.shape.output_layer(); ++layer) {
    const auto [rows, columns] = network.shape.rows_and_columns(layer);
    network.weights.push_back(numerics::read_entries<FloatMatrix>(state, rows, columns));
  }
  return network;
}

}  // namespace foldwise::nn
