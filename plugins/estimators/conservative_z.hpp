#pragma once

#include <foldwise/inference.hpp>

namespace foldwise::estimators {

/// `conservative-z` (Nadeau and Bengio 2003). The estimate m is the mean error of repeated random splits. The rows are
/// halved H times and m is found again in each half, which gives the interval m +- z sqrt(sum (m1 - m2)^2 / 2H).
///
/// The auxiliary splits of half h, from 0 to 2H - 1, have the tag h.
class ConservativeZ final : public Estimator {
 public:
  static Description describe();
  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override;
  [[nodiscard]] Estimate estimate(const Design& design, Outcomes outcomes, const Context& context) const override;

 private:
  static constexpr const char* method = "the estimator conservative-z";
  static constexpr Index halvings = 10;
};

}  // namespace foldwise::estimators
