#pragma once

#include <cmath>
#include <foldwise/column_step.hpp>

namespace foldwise::steps {

/// `log-target`: has the model predict ln(y + shift).
class LogTarget final : public ColumnStep<LogTarget> {
 public:
  using Shift = std::array<double, 1>;

  static Description describe();
  explicit LogTarget(const Setting& setting) : shift_(setting.real("shift")) {}

  /// Learns nothing, but refuses targets that have no logarithm.
  [[nodiscard]] Shift learn(const std::vector<double>& targets, const Rows& rows) const;
  static double apply(double target, const Shift& shift) { return std::log(target + shift[0]); }
  static double invert(double prediction, const Shift& shift) { return std::exp(prediction) - shift[0]; }

 private:
  double shift_;
};

}  // namespace foldwise::steps
