// Data and calls for the tests of the three plugins that are built on plugins/numerics.
#pragma once

#include <doctest/doctest.h>

#include <foldwise/random.hpp>
#include <map>

#include "support/components.hpp"
#include "support/reference.hpp"

namespace foldwise::testing {

inline constexpr Outputs with_scores{.scores = true};
inline constexpr Outputs with_probabilities{.scores = true, .probabilities = true};

inline Outputs scores_for(const Sample& sample) { return {.scores = sample.class_count > 0}; }

/// Standard normal features, and a target that follows the first with as much noise.
inline Sample gaussian_sample(Index rows, Index columns, Index class_count, std::uint64_t seed) {
  Random random(seed);
  Sample sample{.class_count = class_count};
  for (Index row = 0; row < rows; ++row) {
    for (Index column = 0; column < columns; ++column) sample.features.push_back(random.normal());
    const double value = sample.features[row * columns] + random.normal();
    const double label =
        std::clamp<double>(std::floor(value + class_count / 2.0), 0, std::max<Index>(class_count - 1, 0));
    sample.targets.push_back(class_count == 0 ? value : label);
  }
  return sample;
}

/// Features on a grid of halves about `offset`, so that ties and duplicates abound and distances are exact. The last
/// column is constant, and the rows have weights.
inline Sample awkward_sample(Index rows, Index columns, Index class_count, std::uint64_t seed, double offset = 1e9) {
  Sample sample = gaussian_sample(rows, columns, class_count, seed);
  for (double& value : sample.features) value = offset + std::round(2 * value) / 2;
  for (Index row = 0; row < rows; ++row) {
    sample.features[row * columns + columns - 1] = offset;
    sample.weights.push_back(0.5 * static_cast<double>(1 + row % 3));
  }
  return sample;
}

/// The rows that tests/reference/FILE.py stored, with the targets of that name.
inline Sample stored_sample(const std::string& file, const std::string& targets, Index class_count) {
  return {reference(file, "features"), reference(file, targets), class_count, reference(file, "weights")};
}

inline Sample stored_queries(const std::string& file) {
  const std::vector<double> features = reference(file, "queries");
  const std::size_t columns = reference(file, "features").size() / reference(file, "weights").size();
  return {features, std::vector<double>(features.size() / columns)};
}

/// A parameter that is left to its default search takes the first value.
inline ModelHandle first_setting(std::string_view spec) { return models(spec).front(); }

inline std::unique_ptr<Fitted> fit(std::string_view spec, const Sample& sample, Outputs outputs = {}) {
  return first_setting(spec).fit(sample.training(outputs), Call(services()));
}

inline PredictionStore fit_and_predict(std::string_view spec, const Sample& training, const Sample& test,
                                       Outputs outputs = {}) {
  return predict(*fit(spec, training, outputs), test.matrix(), training.class_count, outputs);
}

inline std::map<Index, PredictionStore> path_cells(std::span<const ModelHandle> settings, const Sample& training,
                                                   const Sample& test, Outputs outputs) {
  std::map<Index, PredictionStore> cells;
  const auto put = [&](Index setting, Index /*split*/, const Predictions& cell) { cells[setting].append(cell); };
  ModelHandle::path(settings, training.training(outputs), test.matrix(), put, Call(services()));
  return cells;
}

inline double distance(const PredictionStore& a, const PredictionStore& b) {
  return std::max(
      {distance(a.values, b.values), distance(a.scores, b.scores), distance(a.probabilities, b.probabilities)});
}

/// The loaded model predicts the same bits. Cut short it is refused, and with a byte changed it is refused or usable.
inline void check_saving(std::string_view spec, const Sample& sample, Outputs outputs, Index version = 1) {
  const ModelHandle handle = first_setting(spec);
  const auto reloaded = [&](std::string_view bytes) {
    const SavedState state{
        .bytes = bytes, .version = version, .column_count = sample.matrix().columns, .class_count = sample.class_count};
    return predict(*handle.load(state, Call(services())), sample.matrix(), sample.class_count, outputs);
  };
  const std::string bytes = saved_state(*fit(spec, sample, outputs));
  CHECK(distance(reloaded(bytes), fit_and_predict(spec, sample, sample, outputs)) == 0);
  CHECK_THROWS_AS(reloaded(bytes.substr(0, bytes.size() - 1)), InvalidInput);
  Index refused = 0;
  for (std::size_t at = 0; at < bytes.size(); at += 1 + at / 100) {
    std::string damaged = bytes;
    damaged[at] = static_cast<char>(~damaged[at]);
    try {
      reloaded(damaged);
    } catch (const std::runtime_error&) {
      ++refused;
    }
  }
  CHECK(refused > 0);
}

inline void check_cancellation(std::string_view spec, const Sample& sample) {
  const std::atomic<bool> cancel = true;
  const Call call(services(&cancel));
  PredictionStore store = PredictionStore::with_room(sample.rows().count(), sample.class_count, {});
  CHECK_THROWS_AS(first_setting(spec).fit(sample.training(), call)->predict(sample.matrix(), store.buffers(), call),
                  Cancelled);
}

/// Two Gaussian columns, and then the indicators of two categories of 9 and 13 levels. An indicator is `low` or 1 more,
/// so with `low` = 0 the plugins skip most cells, and otherwise they read all of the same distances and inputs.
inline Sample sample_with_indicators(Index rows, Index class_count, std::uint64_t seed, double low = 0) {
  constexpr Index columns = 24;
  Sample sample = gaussian_sample(rows, columns, class_count, seed);
  for (Index row = 0; row < rows; ++row) {
    const std::span<double> cells = std::span(sample.features).subspan(row * columns + 2, columns - 2);
    const auto first = std::ranges::max_element(cells.first(9));
    const auto second = std::ranges::max_element(cells.last(13));
    std::ranges::fill(cells, low);
    *first = *second = low + 1;
  }
  return sample;
}

}  // namespace foldwise::testing
