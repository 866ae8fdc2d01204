// The targets are shuffled, so a column can correlate with them only if each row's own target went into it. By chance,
// a correlation over 600 rows has a standard deviation of 0.04, and the limit is over seven times that. Target encoding
// without cross-fitting gives about 0.7 on levels of two rows.
#include "validator/cross_fitting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <foldwise/random.hpp>

#include "text/words.hpp"
#include "validator/checks.hpp"
#include "validator/step_rows.hpp"
#include "validator/step_trials.hpp"

namespace foldwise {
namespace {

constexpr Index watched_row_count = 600;
constexpr double most_correlation = 0.3;

/// Training rows whose target is pure noise, and the words for a leak among those of them that are watched.
struct LeakTrial {
  Specimen noise;
  Indices watched;
  const char* place;
  const char* remedy;
};

/// For a step that takes category codes, each level of the first category has two rows.
Specimen noise_rows(const Subject& subject, Index row_count, Index classes) {
  Specimen numbers = subject.specimen(row_count, 4, classes);
  Random(5).shuffle(numbers.targets);
  return step_rows(subject.component, numbers, {subject.component.has(can::categories) ? row_count / 2 : 7});
}

LeakTrial trial_without_times(const Subject& subject, Index classes) {
  return {noise_rows(subject, watched_row_count, classes), first_indices(watched_row_count), "its own training rows",
          "cross-fit those rows in apply_to_training"};
}

/// Half of the rows share the earliest time. Nothing comes before them, so they are in no test set, however the step
/// splits the rows.
LeakTrial trial_with_times(const Subject& subject, Index classes) {
  Specimen noise = noise_rows(subject, 2 * watched_row_count, classes);
  noise.add_times();
  const double middle = std::ranges::max(noise.times) / 2;
  Indices earliest;
  for (Index row = 0; row < std::ssize(noise.times); ++row) {
    if (noise.times[row] > middle) continue;
    noise.times[row] = 0;
    earliest.push_back(row);
  }
  return {std::move(noise), std::move(earliest), "the earliest of training rows that have times",
          "no split tests those rows, so give them a neutral value in apply_to_training, and not the result of apply"};
}

/// Pearson's correlation. It is NaN for values that are constant or have gaps.
double correlation_with_target(std::span<const double> values, const Rows& rows) {
  const double mean = rows.mean(values);
  const double target_mean = rows.mean(rows.targets);
  double products = 0;
  double squares = 0;
  double target_squares = 0;
  for (Index row = 0; row < rows.count(); ++row) {
    products += (values[row] - mean) * (rows.targets[row] - target_mean);
    squares += std::pow(values[row] - mean, 2);
    target_squares += std::pow(rows.targets[row] - target_mean, 2);
  }
  return products / std::sqrt(squares * target_squares);
}

void look_for_leak(const Subject& subject, const LeakTrial& trial) {
  const Call call(subject.services);
  const Specimen watched = trial.noise.subset(trial.watched);
  for (const Instance& step : subject.instances(trial.noise)) {
    const std::unique_ptr<Transform> transform = fit_step(step, trial.noise, call);
    const NewRows made(transform->apply_to_training(trial.noise.training({}), call).view());
    const Matrix cells = made.view();
    for (Index column = 0; column < cells.columns; ++column) {
      std::vector<double> values;
      for (const Index row : trial.watched) values.push_back(cells(row, column));
      const double found = std::abs(correlation_with_target(values, watched.rows()));
      if (!(found > most_correlation)) continue;
      throw Caution{
          fmt::format("on {}, its column {} has a correlation of {:.2f} with a target that is pure noise, so "
                      "a model will trust it too much; {}",
                      trial.place, in_quotes(transform->columns()[column].name), found, trial.remedy)};
    }
  }
}

}  // namespace

void check_cross_fitting(const Subject& subject) {
  if (subject.component.has(can::on_target)) throw Skip{"it works on the target"};
  for (const Index classes : class_counts_of(subject.component.description())) {
    look_for_leak(subject, trial_without_times(subject, classes));
    look_for_leak(subject, trial_with_times(subject, classes));
  }
}

}  // namespace foldwise
