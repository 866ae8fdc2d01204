#include "adam.hpp"

#include <cmath>

#include "../numerics/simd.hpp"

namespace foldwise::nn {
namespace {

constexpr float mean_decay = 0.9F;
constexpr float square_decay = 0.999F;
constexpr float epsilon = 1e-8F;
constexpr float negligible = 1e-15F;
constexpr float negligible_weight = 1e-8F;  ///< Larger, since weights multiply from layer to layer.

Floats flush(Floats values, float limit = negligible) {
  return xsimd::select(xsimd::abs(values) < Floats(limit), Floats(0.0F), values);
}

/// 1 / sqrt(x) to five digits, by two Newton steps from a guess made from the exponent bits. A square root and a
/// division take several times as long, and the rsqrt instruction gives different bits on Intel and AMD.
Floats inverse_root(Floats x) {
  using numerics::Integers;
  auto root = xsimd::bitwise_cast<Floats>(Integers(0x5f375a86) - (xsimd::bitwise_cast<Integers>(x) >> 1));
  const Floats half = 0.5F * x;
  for (int step = 0; step < 2; ++step) root *= xsimd::fnma(half * root, root, Floats(1.5F));
  return root;
}

}  // namespace

Adam::Adam(const Shape& shape, Layers penalties)
    : penalties_(std::move(penalties)), means_(zero_layers(shape)), squares_(means_) {}

void Adam::step(Layers& weights, const Layers& gradient, double rate) {
  mean_bias_ *= mean_decay;
  square_bias_ *= square_decay;
  const auto corrected_rate = static_cast<float>(rate * std::sqrt(1 - square_bias_) / (1 - mean_bias_));
  if (mean_bias_ < negligible) mean_bias_ = 0;
  if (square_bias_ < negligible) square_bias_ = 0;
  for (Index layer = 0; layer < std::ssize(weights); ++layer) {
    step_layer(layer, weights[layer].data(), gradient[layer].data(), corrected_rate);
  }
}

void Adam::step_layer(Index layer, float* weights, const float* gradient, float rate) {
  using numerics::load;
  const float* penalties = penalties_[layer].data();
  float* means = means_[layer].data();
  float* squares = squares_[layer].data();
  const Index count = means_[layer].size();
  for (Index at = 0; at < count; at += numerics::lanes) {
    const Floats weight = load(weights + at);
    const Floats slope = flush(load(gradient + at) + load(penalties + at) * weight);
    const Floats mean = flush(mean_decay * load(means + at) + (1 - mean_decay) * slope);
    const Floats square = square_decay * load(squares + at) + (1 - square_decay) * (slope * slope + epsilon * epsilon);
    numerics::store(means + at, mean);
    numerics::store(squares + at, square);
    numerics::store(weights + at, flush(weight - rate * mean * inverse_root(square), negligible_weight));
  }
}

}  // namespace foldwise::nn
