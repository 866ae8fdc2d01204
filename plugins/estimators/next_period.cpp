#include "next_period.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "statistics/distributions.hpp"
#include "statistics/moments.hpp"
#include "statistics/spread.hpp"

namespace foldwise::estimators {

using namespace statistics;

namespace {

/// A monotone transformation of the error, and its inverse.
struct ErrorScale {
  std::function<double(double)> to;
  std::function<double(double)> from;
};

/// A scale on which the splits' errors are roughly symmetric. A proportion gets asin(sqrt(p)), which is finite at 0 and
/// 1. Any other error gets the logarithm of its distance from the best possible value, if that value is finite and no
/// split reaches it. Otherwise the error is only rescaled.
ErrorScale scale_for(const Quantity& error) {
  if (error.is_share()) {
    return {[](double share) { return std::asin(std::sqrt(std::clamp(share, 0.0, 1.0))); },
            [](double angle) { return square(std::sin(std::clamp(angle, 0.0, std::numbers::pi / 2))); }};
  }
  const bool higher_is_better = error.design().loss.has(can::higher_is_better);
  const double best = higher_is_better ? error.range().high : error.range().low;
  const double worse = higher_is_better ? -1 : 1;
  const std::vector<double> values = error.on_splits();
  if (std::isfinite(best) &&
      std::all_of(values.begin(), values.end(), [&](double value) { return worse * (value - best) > 0; })) {
    return {[=](double value) { return std::log(worse * (value - best)); },
            [=](double logarithm) { return best + worse * std::exp(std::min(logarithm, 700.0)); }};
  }
  const double unit = error.unit();
  return {[=](double value) { return value / unit; }, [=](double units) { return units * unit; }};
}

double prediction_deviation(std::span<const double> values) {
  return std::sqrt(sample_variance(values) * (1 + 1 / count_of(values)));
}

}  // namespace

Estimate next_period_estimate(const Quantity& error, const Context& context) {
  std::vector<double> values = error.on_splits();
  const Spread spread{error.value(), error.unit() * prediction_deviation(in_units_of(error.unit(), values)),
                      count_of(values) - 1};
  if (is_degenerate(spread, error)) return to_estimate(spread, error, Estimand::next_period_risk, context);

  const ErrorScale scale = scale_for(error);
  std::transform(values.begin(), values.end(), values.begin(), scale.to);
  const double reach = critical_value(error.design().level, spread.degrees) * prediction_deviation(values);
  const auto [low, high] =
      std::minmax({scale.from(mean(values) - reach), scale.from(mean(values) + reach), spread.value});
  return {spread.value, spread.standard_error, std::max(low, error.range().low), std::min(high, error.range().high),
          Estimand::next_period_risk};
}

}  // namespace foldwise::estimators
