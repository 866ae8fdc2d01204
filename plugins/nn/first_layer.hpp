#pragma once

#include "layers.hpp"
#include "training_inputs.hpp"

namespace foldwise::nn {

/// The first layer during training. It gives the sums and the gradient of the plain product of inputs and weights, at a
/// cost for each row that grows with its lookups and not with the number of stairs.
///
/// It works from a table with a row for each dense input, one for the biases, and one for each stair. The row of a
/// stair is the sum of rise * weights over its flight up to that stair, and the row of the biases takes in base *
/// weights of every stair.
class FirstLayer {
 public:
  FirstLayer(const Matrix& features, const InputCoding& coding, Index units, Index most_rows);

  /// Writes the values of the units, after the ReLU, with a row for each row of the batch.
  void forward(const FloatMatrix& weights, std::span<const Index> batch, FloatMatrix& values);

  /// Writes the loss's derivatives by the weights, from its derivatives by the sums of the last batch.
  void backward(const FloatMatrix& slopes, FloatMatrix& gradient);

 private:
  void tabulate(const FloatMatrix& weights);
  void add_to_stairs(const FloatMatrix& slopes);
  void untabulate(FloatMatrix& gradient) const;

  TrainingInputs inputs_;
  MixedRows batch_;
  FloatMatrix table_;  ///< After `backward` it holds the derivatives by the table.
};

}  // namespace foldwise::nn
