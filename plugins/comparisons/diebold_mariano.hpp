#pragma once

#include <foldwise/inference.hpp>

namespace foldwise::comparisons {

/// `diebold-mariano`: whether the mean of two forecasts' differences in loss is 0 (Diebold and Mariano 1995).
///
/// The losses are autocorrelated, so the variance comes from nearly independent batches of consecutive times.
class DieboldMariano final : public Comparison {
 public:
  static Description describe();
  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override;
  [[nodiscard]] Difference compare(const Design& design, Outcomes a, Outcomes b, const Context& context) const override;
};

}  // namespace foldwise::comparisons
