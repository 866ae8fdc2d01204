#include "study/explanation/held_out.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace foldwise {
namespace {

constexpr Index most_blocks = 20;

template <class T>
std::vector<T> distinct_among(std::vector<T> values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

}  // namespace

TestedRows::TestedRows(const Problem& problem, Indices rows)
    : problem_(problem), rows_(std::move(rows)), subset_(problem.data().rows(), rows_) {}

Index TestedRows::distinct_count(std::span<const Index> positions) const {
  return std::ssize(distinct_among(gather<Index>(rows_, positions)));
}

Statistic TestedRows::mean_of(std::vector<double> values) const {
  return [rows = view(), values = std::move(values)](std::span<const Index> positions) {
    double sum = 0;
    double weight = 0;
    for (const Index position : positions) {
      sum += rows.weight(position) * values[position];
      weight += rows.weight(position);
    }
    return sum / weight;
  };
}

Statistic TestedRows::error_of(const Predictions& predictions) const {
  const LossHandle& loss = problem_.loss();
  if (loss.has(can::per_set)) {
    return [this, &loss, predictions](std::span<const Index> positions) {
      return loss.error(RowSubset(view(), positions).view(), PredictionStore::subset(predictions, positions).view(),
                        Call(problem_.services()));
    };
  }
  std::vector<double> losses(rows_.size());
  loss.evaluate(view(), predictions, losses, Call(problem_.services()));
  return mean_of(std::move(losses));
}

TestedRows::Spread TestedRows::spread_of(const Statistic& statistic, std::span<const Index> positions) const {
  const Rows all = view();
  const bool by_time = all.groups.empty() && !all.times.empty();
  std::vector<double> units;
  for (const Index at : positions)
    units.push_back(by_time ? all.times[at] : static_cast<double>(all.groups.empty() ? rows_[at] : all.groups[at]));
  const std::vector<double> distinct = distinct_among(units);
  const Index blocks = std::min(std::ssize(distinct), most_blocks);
  Spread spread{statistic(positions), undefined, undefined, std::ssize(distinct)};
  if (blocks < 2) return spread;

  Indices block_of;
  for (const double unit : units) {
    const Index rank = std::ranges::lower_bound(distinct, unit) - distinct.begin();
    block_of.push_back(by_time ? rank * blocks / std::ssize(distinct) : rank % blocks);
  }
  std::vector<double> without;
  for (Index block = 0; block < blocks; ++block) {
    Indices rest;
    for (std::size_t place = 0; place < positions.size(); ++place) {
      if (block_of[place] != block) rest.push_back(positions[place]);
    }
    without.push_back(statistic(rest));
  }
  const auto count = static_cast<double>(blocks);
  const double mean = std::accumulate(without.begin(), without.end(), 0.0) / count;
  double length = 0;
  for (const double value : without) length = std::hypot(length, value - mean);
  spread.standard_error = length * std::sqrt((count - 1) / count);
  spread.quantile = quantile(boost::math::students_t(count - 1), (1 + problem_.options().level) / 2);
  return spread;
}

Measure TestedRows::measure(const Statistic& statistic, std::span<const Index> positions) const {
  const Spread spread = spread_of(statistic, positions);
  const double reach = spread.quantile * spread.standard_error;
  return {spread.value, {spread.value - reach, spread.value + reach}};
}

/// Wilson's n is the effective sample size p (1 - p) / se^2, with the jackknife's se. It is at most the number of rows.
Measure TestedRows::measure_share(const Statistic& share, std::span<const Index> positions) const {
  const auto [value, standard_error, t, units] = spread_of(share, positions);
  const double count = standard_error > 0 ? std::min(value * (1 - value) / (standard_error * standard_error),
                                                     static_cast<double>(distinct_count(positions)))
                                          : static_cast<double>(units);
  const double centre = (value * count + t * t / 2) / (count + t * t);
  const double reach = t * std::sqrt(value * (1 - value) * count + t * t / 4) / (count + t * t);
  return {value, {std::max(centre - reach, 0.0), std::min(centre + reach, 1.0)}};
}

Measure TestedRows::measure_error(const Statistic& error, std::span<const Index> positions) const {
  const LossHandle& loss = problem_.loss();
  if (loss.has(can::zero_one)) return measure_share(error, positions);
  const auto [value, plain] = measure(error, positions);
  const Range range = loss.range();
  if (range.low != 0 || std::isfinite(range.high) || !(value > 0))
    return {value, {std::max(plain.low, range.low), std::min(plain.high, range.high)}};
  // The mean of a loss without an upper bound is skewed, so its interval is made symmetric on the log scale.
  const double factor = std::exp((plain.high - value) / value);
  return {value, {value / factor, value * factor}};
}

}  // namespace foldwise
