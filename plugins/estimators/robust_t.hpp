#pragma once

#include <foldwise/inference.hpp>

namespace foldwise::estimators {

/// `robust-t`: the corrected t, made to hold for skewed losses, uneven weights, few groups and drift. It only decides
/// which of the intervals in skewed.hpp, next_period.hpp and pooled.hpp suits the design.
class RobustT final : public Estimator {
 public:
  static Description describe();

  [[nodiscard]] Estimate estimate(const Design& design, Outcomes outcomes, const Context& context) const override;
};

}  // namespace foldwise::estimators
