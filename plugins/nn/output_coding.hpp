// What a network's outputs stand for.
#pragma once

#include <foldwise/predictions.hpp>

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

  /// The derivatives of weight * loss by the outputs. Odds are capped at e^30, which keeps them clear of underflow.
  void differentiate(std::span<const float> outputs, double target, float weight, std::span<float> slopes) const;

  /// Fills the buffers of one row.
  void decode(std::span<const float> outputs, const PredictionBuffers& row) const;

 private:
  [[nodiscard]] double standardized(double target) const;
};

}  // namespace foldwise::nn
