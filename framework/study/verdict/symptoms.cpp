#include "study/verdict/symptoms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "registry/splitting.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// For each of the resampling's rows, its weighted loss, summed over the splits that test it. For a score such as the
/// RMSE it is the squared error. The list is empty if no row can stand out, as under a bounded loss.
std::vector<double> contributions_of(const Problem& problem, const TestSets& tests, const Scored& scored) {
  const LossHandle& loss = problem.loss();
  const Rows rows = tests.all();
  const bool by_squares = loss.has(can::per_set) && loss.objective().family == LossObjective::Family::squared;
  const bool can_stand_out = !loss.has(can::per_set) && !loss.has(can::higher_is_better) && loss.range().low == 0 &&
                             std::isinf(loss.range().high);
  if (!by_squares && !can_stand_out) return {};
  std::vector<double> contributions(rows.count());
  for (Index split = 0; split < tests.count(); ++split) {
    if (tests.splits()[split].auxiliary) continue;
    const Outcome& outcome = scored.outcomes[split];
    const Indices& test = tests.splits()[split].test;
    for (std::size_t place = 0; place < test.size(); ++place) {
      const double miss = rows.targets[test[place]] - outcome.predictions.values[place];
      contributions[test[place]] += rows.weight(test[place]) * (by_squares ? miss * miss : outcome.losses[place]);
    }
  }
  return contributions;
}

/// Up to five rows, each of which makes at least 5% of the error, and 25 times the mean of the remaining rows. With
/// normal noise and the squared loss, that takes a residual of five standard deviations.
Indices outlying_rows(std::span<const double> contributions) {
  Indices order = first_indices(std::ssize(contributions));
  std::erase_if(order, [&](Index row) { return contributions[row] == 0; });
  if (order.size() < 20) return {};
  std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return contributions[a] > contributions[b]; });
  const std::vector<double> sorted = gather(contributions, order);
  const double total = std::accumulate(sorted.begin(), sorted.end(), 0.0);
  const auto stands_out = [&](Index count) {
    return sorted[count - 1] >= std::max(total / 20, 25 * mean_of(std::span(sorted).subspan(count)));
  };
  Index count = 5;
  while (count > 0 && !stands_out(count)) --count;
  order.resize(count);
  return order;
}

void warn_of_outlying_rows(const Study& study, const Resampling& resampling, const Scored& scored,
                           const ModelResult& model) {
  const std::vector<double> contributions = contributions_of(study.problem, resampling.estimating(), scored);
  const Data& data = study.problem.data();
  std::vector<std::string> numbers;
  double share = 0;
  for (const Index position : outlying_rows(contributions)) {
    const Index row = resampling.rows()[position];
    numbers.push_back(data.row_ids.empty() ? std::to_string(data.row_numbers[row]) : data.row_names[data.row_ids[row]]);
    share += contributions[position] / std::accumulate(contributions.begin(), contributions.end(), 0.0);
  }
  if (share < 0.2) return;
  const bool one = numbers.size() == 1;
  const bool is_squared = study.problem.loss().objective().family == LossObjective::Family::squared;
  study.diagnostics.warn(fmt::format(
      "{} {}{} {} {:.0f}% of the {} of {}. Check {} for a mistake. If such rows are real, more data would "
      "hold others, so the error is uncertain.{}",
      one ? "Row" : "Rows", listing(numbers, "and"), data.own_rows < data.row_count() ? " of the test file" : "",
      one ? "makes" : "make", std::floor(100 * share), is_squared ? "squared error" : "error", model.name,
      one ? "it" : "them", data.row_ids.empty() ? " Row 1 is the first row of data, below any header." : ""));
}

/// Whether the errors grow over time, measured as their distance from the loss's best value. Either of two signs is
/// enough. One is that there are four or more splits, none is better than the one before, and the last is 10% worse
/// than the first. The other is that the last split is the worst, and exceeds the mean of the others both by 25% and by
/// three standard errors.
bool errors_rise(const LossHandle& loss, const TestSets& tests, const Scored& scored) {
  const double best = loss.has(can::higher_is_better) ? loss.range().high : loss.range().low;
  std::vector<double> distances = scored.errors;
  for (double& distance : distances) distance = std::abs(distance - best);
  if (distances.size() < 3 || !std::isfinite(best) || scored.is_pooled) return false;
  const double latest = distances.back();
  const std::span<const double> earlier(distances.begin(), distances.end() - 1);
  if (distances.size() >= 4 && std::is_sorted(distances.begin(), distances.end()) && latest > 1.1 * distances.front())
    return true;
  const Index last = std::ssize(distances) - 1;
  const double chance = loss.has(can::per_set)
                            ? standard_error_of_mean({earlier}) * std::sqrt(static_cast<double>(earlier.size()))
                            : standard_error_of_mean({scored.outcomes[last].losses, tests.test(last).weights});
  return latest > std::ranges::max(earlier) &&
         latest > std::max(1.25 * mean_of(earlier), mean_of(earlier) + 3 * chance);
}

void warn_of_rising_errors(const Study& study, const TestSets& tests, const Scored& scored, const ModelResult& model) {
  const LossHandle& loss = study.problem.loss();
  if (!go_forward_in_time(tests.all(), tests.splits()) || !errors_rise(loss, tests, scored)) return;
  const auto shown = [&](double error) { return readable_text(loss.has(can::squared) ? std::sqrt(error) : error); };
  const std::string measure = loss.has(can::squared)            ? "RMSE"
                              : loss.has(can::higher_is_better) ? std::string(loss.name())
                                                                : "error";
  study.diagnostics.warn(fmt::format(
      "The {} of {} {} over time: it is {} on the first split, and {} on the latest. The latest may be a better guide "
      "to the next period than the mean is.",
      measure, model.name, loss.has(can::higher_is_better) ? "falls" : "rises", shown(scored.errors.front()),
      shown(scored.errors.back())));
}

}  // namespace

void warn_of_symptoms(const Study& study, const Resampling& resampling, std::span<const Predictions> predictions,
                      const ModelResult& model) {
  const Scored scored(study.problem.loss(), resampling.estimating(), predictions, Call(study.problem.services()));
  warn_of_outlying_rows(study, resampling, scored, model);
  warn_of_rising_errors(study, resampling.estimating(), scored, model);
}

}  // namespace foldwise
