#pragma once

#include <cmath>
#include <cstdint>
#include <foldwise/rows.hpp>
#include <numbers>
#include <utility>

namespace foldwise {

/// SplitMix64 (Steele, Lea and Flood 2014). The standard distributions and std::shuffle differ from one library to
/// the next; these draws do not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits() {
    std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
    return mixed ^ (mixed >> 31U);
  }

  /// From 0 to bound - 1. The remainder's bias is below bound / 2^64.
  Index below(Index bound) { return static_cast<Index>(bits() % static_cast<std::uint64_t>(bound)); }

  /// In [0, 1).
  double uniform() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }

  /// Standard normal, by Box and Muller's transform.
  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

  template <class Range>
  void shuffle(Range& values) {
    for (Index left = std::ssize(values); left > 1; --left) std::swap(values[left - 1], values[below(left)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace foldwise
