#include "best_constant.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

namespace foldwise::linear {
namespace {

using Cost = std::function<double(double)>;

/// The loss of predicting this value and score for every row, negated if higher is better. It is infinite if undefined.
double cost_of(const LossHandle& loss, const Rows& rows, double value, double score, const Context& context) {
  context.throw_if_cancelled();
  const PredictionStore predictions{rows.class_count(), std::vector<double>(rows.count(), value),
                                    std::vector<double>(loss.has(can::scores) ? rows.count() : 0, score)};
  const double error = loss.error(rows, predictions.view(), context);
  return std::isnan(error) ? infinity : loss.has(can::higher_is_better) ? -error : error;
}

/// Golden-section search. It needs no derivative, so it handles a loss with kinks. It never evaluates the two ends,
/// where a loss such as Poisson's may be undefined.
double minimum_between(double low, double high, const Cost& cost) {
  const auto inside = [](double from, double to) { return from + (to - from) / std::numbers::phi; };
  double best = inside(low, high);
  double best_cost = cost(best);
  for (int step = 0; step < 80; ++step) {
    const double probe = inside(best - low > high - best ? low : high, best);
    const double probe_cost = cost(probe);
    if (probe_cost < best_cost) {
      (probe < best ? high : low) = best;
      std::tie(best, best_cost) = std::pair(probe, probe_cost);
    } else {
      (probe < best ? low : high) = probe;
    }
  }
  return best;
}

/// `other` if it is better than `usual` by more than rounding.
double better_of(double usual, double other, const Cost& cost) {
  const double usual_cost = cost(usual);
  const double margin = std::isfinite(usual_cost) ? 1e-12 * std::abs(usual_cost) : 0;
  return cost(other) < usual_cost - margin ? other : usual;
}

}  // namespace

double best_number(const LossHandle& loss, const Rows& rows, double mean, const Context& context) {
  if (loss.objective().family == LossObjective::Family::squared) return mean;
  const Cost cost = [&](double value) { return cost_of(loss, rows, value, 0, context); };
  const auto [lowest, highest] = std::minmax_element(rows.targets.begin(), rows.targets.end());
  const double span = *highest - *lowest;
  double found = minimum_between(*lowest, *highest, cost);
  // A loss that goes on falling beyond the targets, as a signed residual does, has no best constant.
  const double beyond = found - *lowest < 1e-9 * span    ? found - span
                        : *highest - found < 1e-9 * span ? found + span
                                                         : found;
  if (cost(beyond) < cost(found)) return mean;
  // A quantile is one of the targets, and is then given exactly.
  const double nearest = *std::min_element(rows.targets.begin(), rows.targets.end(), [&](double a, double b) {
    return std::abs(a - found) < std::abs(b - found);
  });
  if (std::abs(nearest - found) < 1e-9 * span) found = better_of(nearest, found, cost);
  return better_of(mean, found, cost);
}

ConstantDecision best_decision(const LossHandle& loss, const Rows& rows, ConstantDecision usual,
                               const Context& context) {
  if (loss.has(can::probabilities) || loss.has(can::zero_one)) return usual;
  if (!loss.has(can::scores)) {
    const Cost cost = [&](double label) { return cost_of(loss, rows, label, 0, context); };
    for (Index label = 0; label < rows.class_count(); ++label)
      usual.label = better_of(usual.label, static_cast<double>(label), cost);
  } else if (rows.class_count() == 2 && !loss.has(can::per_set)) {
    constexpr double farthest_score = 40;
    const Cost cost = [&](double score) { return cost_of(loss, rows, usual.label, score, context); };
    usual.score = better_of(usual.score, minimum_between(-farthest_score, farthest_score, cost), cost);
  }
  return usual;
}

}  // namespace foldwise::linear
