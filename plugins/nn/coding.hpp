// What a network's inputs and outputs stand for.
#pragma once

#include <foldwise/model.hpp>

#include "../numerics/columns.hpp"

namespace foldwise::nn {

/// An input is (feature - mean) * factor. Columns with a deviation above 1 are shrunk to it. The penalty is adjusted to
/// match, so this changes the optimizer's path and not the objective.
struct InputCoding {
  Eigen::VectorXd means{};
  Eigen::VectorXd factors{};

  static InputCoding of(const Matrix& features) {
    const Eigen::VectorXd means = numerics::column_means(features);
    return {means, numerics::column_variances(features, means).cwiseMax(1.0).cwiseSqrt().cwiseInverse()};
  }

  void encode(std::span<const double> features, float* inputs) const {
    for (Index column = 0; column < std::ssize(features); ++column) {
      inputs[column] = static_cast<float>((features[column] - means[column]) * factors[column]);
    }
  }
};

/// The outputs are the standardized number, the log-odds of class 1, or a softmax score for each class. The loss is
/// half the squared error, or the log loss.
struct OutputCoding {
  Index class_count = 0;
  double mean = 0;
  double deviation = 1;

  static OutputCoding of(const Rows& rows) {
    if (rows.class_count() > 0) return {.class_count = rows.class_count()};
    const double mean = rows.mean(rows.targets);
    std::vector<double> squares(rows.targets.begin(), rows.targets.end());
    for (double& value : squares) value = (value - mean) * (value - mean);
    return {.mean = mean, .deviation = std::sqrt(rows.mean(squares))};
  }

  [[nodiscard]] Index output_count() const { return class_count == 0 ? 1 : scores_per_row(class_count); }

  /// The outputs of the best constant prediction, with half a row added to each class.
  [[nodiscard]] std::vector<double> constant_outputs(const Rows& rows) const {
    if (class_count == 0) return {0.0};
    std::vector<double> logs = rows.class_shares();
    for (double& share : logs) share = std::log(share + 0.5 / static_cast<double>(rows.count()));
    return class_count == 2 ? std::vector{logs[1] - logs[0]} : logs;
  }

  [[nodiscard]] double loss(std::span<const float> outputs, double target) const {
    if (class_count == 0) return std::pow(outputs[0] - standardized(target), 2) / 2;
    if (class_count == 2) {
      const double against = target == 1 ? -outputs[0] : outputs[0];
      return std::max(against, 0.0) + std::log1p(std::exp(-std::abs(against)));
    }
    const double top = *std::max_element(outputs.begin(), outputs.end());
    double sum = 0;
    for (const float output : outputs) sum += std::exp(output - top);
    return top + std::log(sum) - outputs[static_cast<Index>(target)];
  }

  /// The derivatives of weight * loss by the outputs. Odds are capped at e^30, which keeps them clear of underflow.
  void differentiate(std::span<const float> outputs, double target, float weight, std::span<float> slopes) const {
    if (class_count == 0) {
      slopes[0] = outputs[0] - static_cast<float>(standardized(target));
    } else if (class_count == 2) {
      slopes[0] = 1 / (1 + std::exp(std::clamp(-outputs[0], -30.0F, 30.0F))) - static_cast<float>(target);
    } else {
      softmax(outputs, -30.0F, slopes);
      slopes[static_cast<Index>(target)] -= 1;
    }
    for (float& slope : slopes) slope *= weight;
  }

  /// Fills the buffers of one row.
  void decode(std::span<const float> outputs, const PredictionBuffers& row) const {
    if (!row.scores.empty()) std::copy(outputs.begin(), outputs.end(), row.scores.begin());
    if (class_count == 0) {
      row.values[0] = mean + deviation * outputs[0];
      return;
    }
    const std::array<float, 2> both{0, outputs[0]};
    const std::span<const float> scores = class_count == 2 ? both : outputs;
    row.values[0] = static_cast<double>(std::max_element(scores.begin(), scores.end()) - scores.begin());
    if (!row.probabilities.empty()) softmax(scores, -infinity, row.probabilities);
  }

 private:
  [[nodiscard]] double standardized(double target) const { return deviation > 0 ? (target - mean) / deviation : 0; }

  template <class Scalar>
  static void softmax(std::span<const float> scores, Scalar lowest_exponent, std::span<Scalar> shares) {
    const Scalar top = *std::max_element(scores.begin(), scores.end());
    Scalar sum = 0;
    for (Index label = 0; label < std::ssize(scores); ++label) {
      shares[label] = std::exp(std::max(scores[label] - top, lowest_exponent));
      sum += shares[label];
    }
    for (Scalar& share : shares) share /= sum;
  }
};

}  // namespace foldwise::nn
