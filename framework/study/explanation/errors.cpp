#include "study/explanation/errors.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "read/dates.hpp"
#include "text/numbers.hpp"

namespace foldwise {
namespace {

using Explained = CompareResult::Explanation;

constexpr Index most_bins = 10;
constexpr Index most_periods = 16;
constexpr Index least_rows_a_part = 20;
constexpr Index worst_count = 10;

/// The position of each row's first test. Repeated splits test a row several times, and it should count once.
Indices first_tests(const TestedRows& tested) {
  std::unordered_set<Index> seen;
  Indices positions = first_indices(std::ssize(tested.rows()));
  std::erase_if(positions, [&](Index position) { return !seen.insert(tested.rows()[position]).second; });
  return positions;
}

/// Sorts the first tests by `keys`, and cuts them into at most `most` parts of about equal size. Equal keys stay
/// together.
std::vector<Indices> parts_by(const TestedRows& tested, std::span<const double> keys, Index most) {
  Indices order = first_tests(tested);
  const Index count = std::clamp<Index>(std::ssize(order) / least_rows_a_part, 1, most);
  std::ranges::stable_sort(order, {}, [&](Index position) { return keys[position]; });
  std::vector<Indices> parts;
  for (Index place = 0, last_part = -1; place < std::ssize(order); ++place) {
    const Index part = place * count / std::ssize(order);
    if (part != last_part && (place == 0 || keys[order[place]] != keys[order[place - 1]])) {
      parts.emplace_back();
      last_part = part;
    }
    parts.back().push_back(order[place]);
  }
  return parts;
}

/// Bins the first tests by tenths of the probability, and merges a small bin with the next. Bins of equal size would
/// put nearly every row of a rare class into the last one.
std::vector<Indices> parts_by_tenth(const TestedRows& tested, std::span<const double> probabilities) {
  std::vector<Indices> tenths(most_bins);
  for (const Index position : first_tests(tested))
    tenths[std::min(static_cast<Index>(probabilities[position] * most_bins), most_bins - 1)].push_back(position);
  std::vector<Indices> parts(1);
  for (const Indices& tenth : tenths) {
    if (std::ssize(parts.back()) >= least_rows_a_part && !tenth.empty()) parts.emplace_back();
    parts.back().insert(parts.back().end(), tenth.begin(), tenth.end());
  }
  return parts;
}

std::vector<Explained::Bin> calibration_of(const TestedRows& tested, const Predictions& predictions) {
  const Rows rows = tested.view();
  if (rows.class_count() > 0 && predictions.probabilities.empty()) return {};
  std::vector<double> predicted(predictions.values.begin(), predictions.values.end());
  std::vector<double> actual(rows.targets.begin(), rows.targets.end());
  for (Index row = 0; row < rows.count() && rows.class_count() > 0; ++row) {
    const Index label = rows.class_count() == 2 ? 1 : static_cast<Index>(predictions.values[row]);
    predicted[row] = predictions[row].probabilities[label];
    actual[row] = rows.label(row) == label ? 1 : 0;
  }
  const Statistic mean_predicted = tested.mean_of(predicted);
  const Statistic mean_actual = tested.mean_of(actual);
  std::vector<Explained::Bin> bins;
  for (const Indices& part :
       rows.class_count() > 0 ? parts_by_tenth(tested, predicted) : parts_by(tested, predicted, most_bins)) {
    bins.push_back(
        {std::ssize(part), mean_predicted(part),
         rows.class_count() > 0 ? tested.measure_share(mean_actual, part) : tested.measure(mean_actual, part)});
  }
  return bins;
}

/// Among equal losses, the more confident mistake is the worse.
std::vector<Explained::Miss> worst_of(const TestedRows& tested, const Predictions& predictions,
                                      const Statistic& error) {
  const Problem& problem = tested.problem();
  const Rows rows = tested.view();
  std::vector<Explained::Miss> misses;
  for (const Index position : first_tests(tested)) {
    const Prediction prediction = predictions[position];
    misses.push_back({problem.data().row_numbers[tested.rows()[position]], rows.targets[position], prediction.value,
                      problem.loss().has(can::per_set) ? undefined : error({&position, 1}),
                      prediction.probabilities.empty() ? undefined : prediction.probabilities[rows.label(position)]});
  }
  const auto badness = [&](const Explained::Miss& miss) {
    const double distance = rows.class_count() == 0        ? std::abs(miss.actual - miss.prediction)
                            : std::isnan(miss.probability) ? (miss.actual != miss.prediction ? 1 : 0)
                                                           : 1 - miss.probability;
    const double loss = std::isnan(miss.loss) ? 0 : problem.loss().has(can::higher_is_better) ? -miss.loss : miss.loss;
    return std::tuple(loss, distance, -miss.row);
  };
  const Index count = std::min(std::ssize(misses), worst_count);
  std::ranges::partial_sort(misses, misses.begin() + count, std::greater(), badness);
  misses.resize(count);
  std::erase_if(misses, [&](const Explained::Miss& miss) { return std::get<1>(badness(miss)) == 0; });
  return misses;
}

}  // namespace

void explain_errors(const TestedRows& tested, const Predictions& of_model, const Predictions& of_baseline,
                    Explained& explanation) {
  const Data& data = tested.problem().data();
  const Statistic error = tested.error_of(of_model);
  const Statistic baseline = of_baseline.count() > 0 ? tested.error_of(of_baseline) : nullptr;
  const auto slice = [&](const std::string& column, const std::string& level, const Indices& positions) {
    return Explained::Slice{column, level, tested.distinct_count(positions), tested.measure_error(error, positions),
                            baseline ? baseline(positions) : undefined};
  };
  for (const Slicing& slicing : data.slicings) {
    std::vector<Indices> of_level(slicing.levels.size());
    for (Index position = 0; position < of_model.count(); ++position)
      of_level[slicing.level_of_row[tested.rows()[position]]].push_back(position);
    for (std::size_t level = 0; level < of_level.size(); ++level) {
      if (!of_level[level].empty())
        explanation.slices.push_back(slice(slicing.column, slicing.levels[level], of_level[level]));
    }
  }
  if (const std::span<const double> times = tested.view().times; !times.empty()) {
    for (const Indices& part : parts_by(tested, times, most_periods)) {
      const double start = times[part.front()];
      explanation.periods.push_back(slice({}, data.times_are_dates ? date_text(start) : exact_text(start), part));
    }
    if (explanation.periods.size() < 2) explanation.periods.clear();
  }
  explanation.calibration = calibration_of(tested, of_model);
  explanation.worst = worst_of(tested, of_model, error);
}

}  // namespace foldwise
