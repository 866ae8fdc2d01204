#include "output_coding.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <foldwise/description.hpp>

namespace foldwise::nn {
namespace {

template <class Scalar>
void softmax(std::span<const float> scores, Scalar lowest_exponent, std::span<Scalar> shares) {
  const Scalar top = *std::max_element(scores.begin(), scores.end());
  Scalar sum = 0;
  for (Index label = 0; label < std::ssize(scores); ++label) {
    shares[label] = std::exp(std::max(scores[label] - top, lowest_exponent));
    sum += shares[label];
  }
  for (Scalar& share : shares) share /= sum;
}

}  // namespace

OutputCoding OutputCoding::of(const Rows& rows) {
  if (rows.class_count() > 0) return {.class_count = rows.class_count()};
  const double mean = rows.mean(rows.targets);
  std::vector<double> squares(rows.targets.begin(), rows.targets.end());
  for (double& value : squares) value = (value - mean) * (value - mean);
  return {.mean = mean, .deviation = std::sqrt(rows.mean(squares))};
}

std::vector<double> OutputCoding::constant_outputs(const Rows& rows) const {
  if (class_count == 0) return {0.0};
  std::vector<double> logs = rows.class_shares();
  for (double& share : logs) share = std::log(share + 0.5 / static_cast<double>(rows.count()));
  return class_count == 2 ? std::vector{logs[1] - logs[0]} : logs;
}

double OutputCoding::loss(std::span<const float> outputs, double target) const {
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

void OutputCoding::differentiate(std::span<const float> outputs, double target, float weight,
                                 std::span<float> slopes) const {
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

void OutputCoding::decode(std::span<const float> outputs, const PredictionBuffers& row) const {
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

double OutputCoding::standardized(double target) const { return deviation > 0 ? (target - mean) / deviation : 0; }

}  // namespace foldwise::nn
