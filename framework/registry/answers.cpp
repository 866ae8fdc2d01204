#include "registry/answers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "registry/guarded_call.hpp"
#include "registry/ranges.hpp"

namespace foldwise {
namespace {

/// A probability that was summed from parts may come out a little above 1.
bool is_probability(double value) { return value >= 0 && value <= 1 + 1e-9; }

void check_interval(const Component& component, double low, double high) {
  if (low > high) throw Breach(component, fmt::format("gave a reversed interval, from {} to {}", low, high));
}

}  // namespace

void check_answer(const Component& estimator, const Estimate& estimate) {
  if (!std::isfinite(estimate.value)) throw Breach(estimator, fmt::format("gave an estimate of {}", estimate.value));
  if (estimate.standard_error < 0)
    throw Breach(estimator, fmt::format("gave a negative standard error, {}", estimate.standard_error));
  check_interval(estimator, estimate.low, estimate.high);
  if (estimate.estimand < Estimand::expected_risk || estimate.estimand > Estimand::next_period_risk)
    throw Breach(estimator, "gave an estimand that does not exist");
}

void check_answer(const Component& comparison, const Difference& difference) {
  if (!std::isfinite(difference.value))
    throw Breach(comparison, fmt::format("gave a difference of {}", difference.value));
  if (!std::isnan(difference.p) && !is_probability(difference.p))
    throw Breach(comparison, fmt::format("gave a p of {}, outside 0 to 1", difference.p));
  check_interval(comparison, difference.low, difference.high);
}

void check_answer(const Component& criterion, const Rating& rating) {
  for (const auto& [name, value] : rating.extras) {
    if (name == FW_EXTRA_POSTERIOR && !std::isnan(value) && !is_probability(value))
      throw Breach(criterion, fmt::format("gave a posterior probability of {}, outside 0 to 1", value));
  }
}

void check_answer(const Component& generator, const Shape& shape) {
  constexpr Index most = Index{1} << 31U;
  if (shape.column_count < 1 || shape.column_count > most)
    throw Breach(generator, fmt::format("gave a column count of {}", shape.column_count));
  if (shape.class_count != 0 && (shape.class_count < 2 || shape.class_count > most))
    throw Breach(generator, fmt::format("gave a class count of {}", shape.class_count));
}

void check_draw(const Component& generator, const Shape& shape, std::span<const double> features,
                std::span<const double> targets) {
  for (const double feature : features) {
    if (!std::isfinite(feature)) throw Breach(generator, fmt::format("drew a feature of {}", feature));
  }
  for (const double target : targets) {
    if (shape.class_count == 0 ? !std::isfinite(target) : !is_class(target, shape.class_count))
      throw Breach(generator, fmt::format("drew a target of {}, which cannot be", target));
  }
}

void check_roles(const Component& generator, const DrawnRoles& roles) {
  for (const double weight : roles.weights) {
    if (!(weight > 0 && std::isfinite(weight))) throw Breach(generator, fmt::format("drew a weight of {}", weight));
  }
  for (const Index group : roles.groups) {
    if (group < 0 || group >= std::ssize(roles.groups))
      throw Breach(generator, fmt::format("drew the group {}, which is not from 0 to the number of rows", group));
  }
  for (const double time : roles.times) {
    if (!std::isfinite(time)) throw Breach(generator, fmt::format("drew a time of {}", time));
  }
}

void check_truth(const Component& generator, const Shape& shape, std::span<const double> truth) {
  for (std::size_t first = 0; first < truth.size(); first += shape.truth_width()) {
    const std::span<const double> row = truth.subspan(first, shape.truth_width());
    if (shape.class_count == 0) {
      if (!std::isfinite(row[0]) || !(row[1] >= 0))
        throw Breach(generator, fmt::format("gave a true mean of {} with a variance of {}", row[0], row[1]));
    } else if (!std::all_of(row.begin(), row.end(), is_probability) ||
               std::abs(std::accumulate(row.begin(), row.end(), 0.0) - 1) > 1e-4) {
      throw Breach(generator, "gave true probabilities that lie outside 0 to 1, or do not sum to 1");
    }
  }
}

}  // namespace foldwise
