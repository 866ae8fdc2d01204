// Whether a number is one that a component has declared possible.
#pragma once

#include <cmath>
#include <foldwise/description.hpp>

#include "text/parameters.hpp"

namespace foldwise {

/// No range contains NaN.
inline bool contains(const Range& range, double number) {
  return (range.excludes_low ? number > range.low : number >= range.low) &&
         (range.excludes_high ? number < range.high : number <= range.high);
}

/// Whether the number lies outside the range by more than rounding error: a deviance of 0 may be computed as slightly
/// negative. False for NaN.
inline bool is_beyond_rounding(const Range& range, double number) {
  constexpr double rounding = 1e-6;
  return number < range.low - rounding * (1 + std::abs(range.low)) ||
         number > range.high + rounding * (1 + std::abs(range.high));
}

/// Moves a number that lies outside the range to a little inside its nearer end. It is for made-up test values.
inline double moved_into(const Range& range, double number) {
  if (contains(range, number)) return number;
  const double depth = std::fmin(1.0, range.high - range.low) / (2 + std::abs(number));
  return number <= range.low ? range.low + depth : range.high - depth;
}

/// Describes the range for a message: "a number above 0".
inline std::string range_text(const Range& range) { return allowed_values({.range = range}); }

inline bool is_class(double label, Index class_count) {
  return label >= 0 && label < static_cast<double>(class_count) && label == std::floor(label);
}

}  // namespace foldwise
