#include "spread.hpp"

#include <algorithm>
#include <cmath>

#include "distributions.hpp"
#include "moments.hpp"

namespace foldwise::statistics {
namespace {

Range clipped(double centre, double half_width, const Range& limits) {
  return {std::clamp(centre - half_width, limits.low, limits.high),
          std::clamp(centre + half_width, limits.low, limits.high)};
}

/// Wilson (1927): (p + z^2 / 2n +- z sqrt(p (1 - p) / n + z^2 / 4n^2)) / (1 + z^2 / n).
Range wilson(double share, double trials, double z) {
  const double pull = z * z / trials;
  const double half_width = z * std::sqrt((share * (1 - share) + pull / 4) / trials);
  const Range found = clipped((share + pull / 2) / (1 + pull), half_width / (1 + pull), {0, 1});
  return {std::min(found.low, share), std::max(found.high, share)};
}

Range interval(const Spread& spread, const Quantity& quantity) {
  const double critical = critical_value(quantity.design().level, spread.degrees);
  if (!std::isnan(spread.trials)) return wilson(spread.value, spread.trials, critical);
  return clipped(spread.value, critical * spread.standard_error, quantity.range());
}

/// The number of independent trials for a sign test. With several splits, it is how many disjoint test sets fit into
/// the data. With one, it is the number of rows or groups, and for a per-set score at most the size of the rarest
/// class.
double independent_tests(const Quantity& quantity) {
  const TestedRows tested(quantity);
  const Rows rows = tested.rows();
  auto count = static_cast<double>(tested.clusters().count());
  if (quantity.splits().size() > 1) {
    const double mean_test_size = count_of(rows.targets) / count_of(quantity.splits());
    const double room = count_of(quantity.design().rows.targets) / mean_test_size;
    return std::min({count, count_of(quantity.splits()), std::round(room)});
  }
  if (quantity.has_row_losses()) return count;
  for (const double share : Rows{.targets = rows.targets, .class_names = rows.class_names}.class_shares()) {
    if (share > 0) count = std::min(count, std::round(share * count_of(rows.targets)));
  }
  return count;
}

/// Warns and returns true if the standard error was lost because the squared errors overflowed or underflowed. That can
/// happen in the methods that do not divide by Quantity::unit first.
bool warns_of_size(const Quantity& quantity, const Spread& spread, const Context& context) {
  const bool lost = !(spread.standard_error > 0 && std::isfinite(spread.standard_error));
  if (!lost || (quantity.unit() < 1e140 && quantity.unit() > 1e-140)) return false;
  context.warn(
      "the errors are too large or too small for this method to square them, so there is no interval; rescale the "
      "target, or use the default method");
  return true;
}

}  // namespace

bool is_fixed_by_construction(const Quantity& quantity) {
  if (quantity.has_row_losses() || quantity.design().rows.class_count() == 0) return false;
  const PredictionStore all = quantity.predictions().front();
  const Index width = scores_per_row(all.class_count);
  Index first_row = 0;
  for (const Index split : quantity.splits()) {
    const Predictions part = all.view().slice(first_row, std::ssize(quantity.design().splits[split].test));
    first_row += part.count();
    const bool ranks = quantity.design().loss.has(can::scores);
    const std::span<const double> outputs = ranks ? part.scores : part.values;
    if (!std::equal(outputs.begin() + (ranks ? width : 1), outputs.end(), outputs.begin())) return false;
  }
  return true;
}

bool is_degenerate(const Spread& spread, const Quantity& quantity) {
  return !std::isfinite(spread.standard_error) || quantity.is_negligible(spread.standard_error);
}

Estimate to_estimate(const Spread& spread, const Quantity& quantity, Estimand estimand, const Context& context) {
  if (!is_degenerate(spread, quantity)) {
    const Range found = interval(spread, quantity);
    return {spread.value, spread.standard_error, found.low, found.high, estimand};
  }
  if (quantity.design().loss.has(can::zero_one)) {
    context.warn("its errors do not vary, so its interval rests on the number of tested rows alone.");
    const Range found = interval({.value = spread.value, .trials = TestedRows(quantity).effective_count()}, quantity);
    return {spread.value, undefined, found.low, found.high, estimand};
  }
  if (!warns_of_size(quantity, spread, context) && !is_fixed_by_construction(quantity)) {
    context.warn("its " + std::string(quantity.design().loss.name()) +
                 " does not vary, or too few rows define it, so it has no interval.");
  }
  return {.value = spread.value, .estimand = estimand};
}

Difference to_difference(const Spread& spread, const Quantity& quantity, const Context& context) {
  if (!std::isfinite(spread.value)) return {.value = spread.value};
  if (!is_degenerate(spread, quantity)) {
    const Range found = interval(spread, quantity);
    const double p = 2 * student_below(-std::abs(spread.value) / spread.standard_error, spread.degrees);
    return {spread.value, found.low, found.high, p};
  }
  if (warns_of_size(quantity, spread, context)) return {.value = spread.value};
  context.warn("the difference between two models does not vary, or too few rows define it, so it has no interval.");
  if (quantity.is_negligible(spread.value)) return {.value = spread.value, .p = 1};
  if (!std::isfinite(spread.standard_error)) return {.value = spread.value};
  return {.value = spread.value, .p = sign_test(independent_tests(quantity), 0)};
}

}  // namespace foldwise::statistics
