#pragma once

#include <foldwise/host/report.hpp>

namespace foldwise {

/// Rounds a column of numbers alike, and to no more digits than are known. An undefined number is empty.
class Rounding {
 public:
  /// `typical` is the size of the numbers, and `uncertainty` is how far they may be off, or NaN if that is unknown.
  Rounding(double typical, double uncertainty);
  /// Takes the uncertainty from the nearer end of the interval, since the other end may lie very far out.
  static Rounding for_measure(const Measure& measure);
  /// Keeps about four digits of the smallest of the values.
  static Rounding for_all(const std::vector<double>& values);

  [[nodiscard]] std::string operator()(double value) const;
  [[nodiscard]] std::string with_sign(double value) const;
  /// "0.201 - 0.257"
  [[nodiscard]] std::string operator()(const Interval& interval) const;
  /// "0.229 (0.201 - 0.257)", or only the value if there is no interval.
  [[nodiscard]] std::string with_interval(const Measure& measure) const;

 private:
  int decimals_;  ///< Below 0 to round to tens, hundreds and so on.
  bool scientific_;
};

}  // namespace foldwise
