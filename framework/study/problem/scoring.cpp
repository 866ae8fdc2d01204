#include "study/problem/scoring.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <foldwise/split_weights.hpp>
#include <numeric>

#include "registry/splitting.hpp"

namespace foldwise {

TestSets::TestSets(const Data& data, std::span<const Index> rows, std::span<const Split> splits)
    : splits_(splits),
      all_(data.rows(), rows),
      starts_(splits.size()),
      tests_(all_.view(), line_up_tests()),
      weights_(split_weights(all_.view(), splits)),
      distinct_count_(distinct_split_count(splits)) {
  const auto classes_in = [](const Rows& some) {
    const std::vector<double> shares = some.class_shares();
    return std::count_if(shares.begin(), shares.end(), [](double share) { return share > 0; });
  };
  const auto classes = classes_in(pooled());
  for (Index split = 0; split < count() && count() > 1 && !too_small_; ++split) {
    too_small_ = test(split).count() == 1 || classes_in(test(split)) < classes;
  }
}

Indices TestSets::line_up_tests() {
  Indices positions;
  for (const bool auxiliary : {false, true}) {
    for (Index split = 0; split < count(); ++split) {
      if (splits_[split].auxiliary != auxiliary) continue;
      starts_[split] = std::ssize(positions);
      positions.insert(positions.end(), splits_[split].test.begin(), splits_[split].test.end());
    }
    if (!auxiliary) reported_rows_ = std::ssize(positions);
  }
  return positions;
}

Rows TestSets::slice(Index first, Index count) const {
  const auto part = [&](auto values) { return values.empty() ? values : values.subspan(first, count); };
  const Rows rows = tests_.view();
  return {part(rows.targets), part(rows.weights), part(rows.ids),        part(rows.groups),
          part(rows.times),   rows.class_names,   rows.sides.from(first)};
}

Rows TestSets::test(Index split) const { return slice(starts_[split], std::ssize(splits_[split].test)); }

PredictionStore TestSets::pool(std::span<const Predictions> predictions) const {
  PredictionStore pooled;
  for (Index split = 0; split < count(); ++split) {
    if (!splits_[split].auxiliary) pooled.append(predictions[split]);
  }
  return pooled;
}

Scored::Scored(const LossHandle& loss, const TestSets& tests, std::span<const Predictions> predictions,
               const Context& context) {
  const bool per_set = loss.has(can::per_set);
  losses.resize(std::accumulate(predictions.begin(), predictions.end(), Index{0},
                                [&](Index sum, const Predictions& one) { return sum + (per_set ? 1 : one.count()); }));
  std::span<double> unused = losses;
  outcomes.reserve(tests.count());
  for (Index split = 0; split < tests.count(); ++split) {
    const Rows rows = tests.test(split);
    const std::span<double> values = unused.first(per_set ? 1 : rows.count());
    unused = unused.subspan(values.size());
    loss.evaluate(rows, predictions[split], values, context);
    outcomes.push_back(
        {predictions[split], per_set ? std::span<double>() : values, per_set ? values[0] : rows.mean(values)});
    if (!tests.splits()[split].auxiliary) errors.push_back(outcomes.back().error);
    is_pooled |= per_set && tests.count() > 1 && (tests.too_small_for_set_scores() || std::isnan(values[0]));
  }
  value = tests.mean(errors);
  if (is_pooled) pool(loss, tests, context);
}

void Scored::pool(const LossHandle& loss, const TestSets& tests, const Context& context) {
  // In a forecast, a model such as the baseline gives all the rows of a period the same score, and so ranks none of
  // them. Pooled, those scores would rank the periods, so they are all replaced by 0.
  const auto has_one_score = [](const Outcome& outcome) {
    const std::span<const double> scores = outcome.predictions.scores;
    const Index width = scores_per_row(outcome.predictions.class_count);
    return !scores.empty() && std::equal(scores.begin() + width, scores.end(), scores.begin());
  };
  if (tests.pooled().count() > tests.count() && std::ranges::all_of(outcomes, has_one_score) &&
      go_forward_in_time(tests.all(), tests.splits()))
    equal_scores.resize(tests.all().count() * scores_per_row(tests.all().class_count()));
  std::vector<Predictions> predictions;
  for (Outcome& outcome : outcomes) {
    outcome.error = undefined;
    if (!equal_scores.empty())
      outcome.predictions.scores = std::span(equal_scores).first(outcome.predictions.scores.size());
    predictions.push_back(outcome.predictions);
  }
  value = loss.error(tests.pooled(), tests.pool(predictions).view(), context);
}

double mean_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double standard_error_of_mean(const Rows& values) {
  const double mean = values.mean(values.targets);
  // Dividing by a power of two near the mean is exact, and keeps the squares of huge errors from overflowing.
  const double unit = std::isnormal(mean) ? std::ldexp(1.0, std::ilogb(mean)) : 1;
  const double mean_weight = values.weights.empty() ? 1 : mean_of(values.weights);
  double squares = 0;
  for (Index index = 0; index < values.count(); ++index) {
    const double distance = values.weight(index) / mean_weight * (values.targets[index] - mean) / unit;
    squares += distance * distance;
  }
  const auto count = static_cast<double>(values.count());
  return unit * std::sqrt(squares / (count - 1) / count);
}

double TestSets::naive_standard_error(std::span<const double> errors) const {
  const auto in_first_repeat = static_cast<double>(
      std::count_if(splits_.begin(), splits_.end(), [&](const Split& split) { return split.tag == splits_[0].tag; }));
  const auto all = static_cast<double>(errors.size());
  const auto distinct = static_cast<double>(distinct_count_);
  // Repeats can draw the same split twice. Bessel's correction must count only the distinct splits.
  const double correction = distinct > 1 ? (all - 1) * distinct / (all * (distinct - 1)) : undefined;
  return standard_error_of_mean({errors, weights_}) *
         std::sqrt(correction * all / (in_first_repeat > 1 ? in_first_repeat : distinct));
}

std::string pooling_warning(std::string_view loss) {
  return fmt::format(
      "{} is undefined on some splits, so it is computed once on the pooled predictions. Pooling the scores of "
      "different fits can make them look worse; fewer folds may avoid it.",
      loss);
}

}  // namespace foldwise
