#include "histogram.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace foldwise::trees {
namespace {

/// The largest power of two that keeps `sum` below 2^30. Multiplying by a power of two is exact.
float factor_for(double sum) {
  constexpr int bias = 1023;
  const int exponent = static_cast<int>(std::bit_cast<std::uint64_t>(sum) >> 52U) - bias;
  return std::bit_cast<float>(static_cast<std::uint32_t>(std::clamp(29 - exponent, -126, 126) + 127) << 23U);
}

}  // namespace

Scale Scale::for_sums(double gradients, double hessians) { return {factor_for(gradients), factor_for(hessians)}; }

Scale Scale::of(std::span<const Derivative> derivatives) {
  // Single precision is enough within a block, since the scale leaves a factor of two before an integer overflows.
  constexpr Index block = 4096;
  constexpr Index together = 16;
  double gradients = 0;
  double hessians = 0;
  const Index whole = std::ssize(derivatives) / together * together;
  for (Index first = 0; first < whole; first += block) {
    std::array<Derivative, together> sums{};
    for (Index row = first; row < std::min(whole, first + block); row += together) {
      for (Index lane = 0; lane < together; ++lane) {
        sums[lane].gradient += std::abs(derivatives[row + lane].gradient);
        sums[lane].hessian += std::abs(derivatives[row + lane].hessian);
      }
    }
    for (const Derivative& sum : sums) {
      gradients += sum.gradient;
      hessians += sum.hessian;
    }
  }
  for (const Derivative& rest : derivatives.subspan(whole)) {
    gradients += std::abs(rest.gradient);
    hessians += rest.hessian;
  }
  return for_sums(gradients, hessians);
}

void RunningSums::subtract(const RunningSums& part) const {
  for (Index at = 0; at < size; at += lanes) {
    (load(gradients + at) - load(part.gradients + at)).store_unaligned(gradients + at);
    (load(hessians + at) - load(part.hessians + at)).store_unaligned(hessians + at);
    (load(counts + at) - load(part.counts + at)).store_unaligned(counts + at);
  }
}

RunningSumsBuffer::RunningSumsBuffer(Index most_bins)
    : bins_(most_bins + lanes), room_(RunningSums::room_for(most_bins + lanes)) {}

}  // namespace foldwise::trees
