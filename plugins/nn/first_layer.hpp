#pragma once

#include "layers.hpp"
#include "training_inputs.hpp"

namespace foldwise::nn {

/// The first layer during training. It computes the product of inputs and weights, and its gradient, at a cost for each
/// row that grows with the number of flights and not with the number of stairs (see Stair).
/// It multiplies by a table of prefix sums in place of the weights. The table has a row for each dense input, one for
/// the biases, and one for each stair. A stair's row is the sum of rise * weights over its flight up to that stair. The
/// row of the biases also includes base * weights of every stair.
class FirstLayer {
 public:
  FirstLayer(const Matrix& features, const InputCoding& coding, Index units, Index most_rows);

  /// Writes the values of the units, after the ReLU, with a row for each row of the batch.
  void forward(const FloatMatrix& weights, std::span<const Index> batch, FloatMatrix& values);

  /// Writes the gradient with respect to the weights. `slopes` is that with respect to the last batch's
  /// pre-activations.
  void backward(const FloatMatrix& slopes, FloatMatrix& gradient);

 private:
  void tabulate(const FloatMatrix& weights);
  void add_to_stairs(const FloatMatrix& slopes);
  void untabulate(FloatMatrix& gradient) const;

  TrainingInputs inputs_;
  MixedRows batch_;
  FloatMatrix table_;  ///< After `backward` it holds the gradient with respect to the table.
};

}  // namespace foldwise::nn
