// What a network's outputs stand for.
#pragma once

#include <foldwise/predictions.hpp>

#include "../numerics/simd.hpp"

namespace foldwise::nn {

/// The outputs are the standardized number, the log-odds of class 1, or a softmax score for each class. The loss is
/// half the squared error, or the log loss.
struct OutputCoding {
  Index class_count = 0;
  double mean = 0;
  double deviation = 1;

  static OutputCoding of(const Rows& rows);
  [[nodiscard]] Index output_count() const { return class_count == 0 ? 1 : scores_per_row(class_count); }

  /// The outputs of the best constant prediction, with half a row added to each class.
  [[nodiscard]] std::vector<double> constant_outputs(const Rows& rows) const;

  [[nodiscard]] double loss(std::span<const float> outputs, double target) const;

  /// A row's target as `differentiate` takes it.
  [[nodiscard]] float coded(double target) const {
    return static_cast<float>(class_count == 0 ? standardized(target) : target);
  }

  /// Writes to `slopes` the derivatives of weight * loss with respect to the outputs, which have a column for each row.
  /// `targets` and `weights` must be padded. Odds are capped at e^30, so that no probability underflows.
  void differentiate(const numerics::FloatMatrix& outputs, std::span<const float> targets,
                     std::span<const float> weights, numerics::FloatMatrix& slopes) const;

  /// Fills the buffers of one row.
  void decode(std::span<const float> outputs, const PredictionBuffers& row) const;

 private:
  [[nodiscard]] double standardized(double target) const;
};

}  // namespace foldwise::nn
