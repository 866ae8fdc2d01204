#include "report/rounding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "text/numbers.hpp"

namespace foldwise {

Rounding::Rounding(double typical, double uncertainty) {
  const double size = std::isfinite(typical) && typical != 0 ? std::abs(typical) : 0.5;
  const double resolution = std::isfinite(uncertainty) && uncertainty > 0 ? std::min(uncertainty, size) : size / 10;
  decimals_ = std::clamp(1 - static_cast<int>(std::floor(std::log10(resolution))), size < 1 ? 3 : -100, 100);
  // However uncertain it is, a typical number keeps three digits.
  decimals_ = std::max(decimals_, std::min(0, 2 - static_cast<int>(std::floor(std::log10(size)))));
  scientific_ = decimals_ > 7;
}

Rounding Rounding::for_measure(const Measure& measure) {
  const auto [nearer, further] =
      std::minmax({measure.value - measure.interval.low, measure.interval.high - measure.value});
  return {measure.value != 0 ? measure.value : measure.interval.high,
          nearer > 0 ? std::max(nearer, further / 30) : further / 2};
}

Rounding Rounding::for_all(const std::vector<double>& values) {
  double smallest = infinity;
  for (const double value : values) smallest = value != 0 ? std::min(smallest, std::abs(value)) : smallest;
  return {smallest, smallest < 1 ? std::max(smallest / 10, std::min(smallest, 1e-3)) : smallest / 100};
}

std::string Rounding::operator()(double value) const {
  if (std::isnan(value)) return {};
  if (scientific_ || std::abs(value) >= 1e15) return fmt::format("{:.3g}", value);
  // A number far below the typical one must not become 0.
  const double step = std::abs(value) < std::pow(10.0, 1 - decimals_) ? 1 : std::pow(10.0, -decimals_);
  const std::string text = with_thousands(decimals_ < 0 ? fmt::format("{:.0f}", std::round(value / step) * step)
                                                        : fmt::format("{:.{}f}", value, decimals_));
  return text.starts_with('-') && text.find_first_not_of("-0.") == std::string::npos ? text.substr(1) : text;
}

std::string Rounding::with_sign(double value) const {
  const std::string text = (*this)(value);
  return text.empty() || text.starts_with('-') ? text : '+' + text;
}

std::string Rounding::operator()(const Interval& interval) const {
  if (std::isnan(interval.low)) return {};
  return (*this)(interval.low) + (interval.low < 0 ? " to " : " - ") + (*this)(interval.high);
}

std::string Rounding::with_interval(const Measure& measure) const {
  const std::string value = (*this)(measure.value);
  return std::isnan(measure.interval.low) ? value : fmt::format("{} ({})", value, (*this)(measure.interval));
}

}  // namespace foldwise
