#include "output_coding.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <foldwise/description.hpp>
#include <numbers>

namespace foldwise::nn {
namespace {

using numerics::FloatMatrix;
using numerics::Floats;
using numerics::load;

void softmax(std::span<const float> scores, std::span<double> shares) {
  const double top = *std::max_element(scores.begin(), scores.end());
  double sum = 0;
  for (Index label = 0; label < std::ssize(scores); ++label) sum += shares[label] = std::exp(scores[label] - top);
  for (double& share : shares) share /= sum;
}

/// e^x for x <= 0, and at least e^-30.
Floats capped_odds(Floats x) {
  return numerics::power_of_two(std::numbers::log2e_v<float> * xsimd::max(x, Floats(-30.0F)));
}

/// Writes weight * (softmax - indicator of the label), for one SIMD vector of rows that starts at `row`.
void differentiate_softmax(const FloatMatrix& outputs, Index row, Floats labels, Floats weights, FloatMatrix& slopes) {
  Floats top = load(&outputs(0, row));
  for (Index label = 1; label < outputs.rows(); ++label) top = xsimd::max(top, load(&outputs(label, row)));
  Floats sum(0.0F);
  for (Index label = 0; label < outputs.rows(); ++label) {
    const Floats odds = capped_odds(load(&outputs(label, row)) - top);
    numerics::store(&slopes(label, row), odds);
    sum += odds;
  }
  const Floats factor = weights / sum;
  for (Index label = 0; label < outputs.rows(); ++label) {
    const Floats own = xsimd::select(labels == Floats(static_cast<float>(label)), weights, Floats(0.0F));
    numerics::store(&slopes(label, row), factor * load(&slopes(label, row)) - own);
  }
}

Floats probability(Floats log_odds) {
  const Floats odds = capped_odds(-xsimd::abs(log_odds));
  return xsimd::select(log_odds > Floats(0.0F), Floats(1.0F), odds) / (1.0F + odds);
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

void OutputCoding::differentiate(const FloatMatrix& outputs, std::span<const float> targets,
                                 std::span<const float> weights, FloatMatrix& slopes) const {
  for (Index row = 0; row < std::ssize(targets); row += numerics::lanes) {
    const Floats target = load(&targets[row]);
    const Floats weight = load(&weights[row]);
    if (outputs.rows() > 1 || class_count == 1) {
      differentiate_softmax(outputs, row, target, weight, slopes);
    } else {
      const Floats output = load(&outputs(0, row));
      numerics::store(&slopes(0, row), weight * ((class_count == 0 ? output : probability(output)) - target));
    }
  }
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
  if (!row.probabilities.empty()) softmax(scores, row.probabilities);
}

double OutputCoding::standardized(double target) const { return deviation > 0 ? (target - mean) / deviation : 0; }

}  // namespace foldwise::nn
