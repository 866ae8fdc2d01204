// Data with categories and gaps, for the tests of the trees.
#pragma once

#include "plugins/numerics/samples.hpp"

namespace foldwise::testing {

/// A sample some of whose columns are categories.
struct MixedSample {
  Sample sample{};
  Indices level_counts{};  ///< For the first columns. 0 stands for a column of numbers.
  std::optional<LossHandle> loss{};

  /// Calls `use` with the training set.
  template <class Use>
  auto with_training(Outputs outputs, const Use& use) const {
    TrainingSet training = sample.training(outputs);
    std::vector<Column> columns;
    for (const Column* column : training.columns) columns.push_back(*column);
    for (std::size_t column = 0; column < level_counts.size(); ++column) {
      columns[column].kind = level_counts[column] > 0 ? FW_COLUMN_CATEGORY : FW_COLUMN_NUMERIC;
      columns[column].level_count = level_counts[column];
    }
    std::vector<const Column*> pointers;
    for (const Column& column : columns) pointers.push_back(&column);
    training.columns = pointers;
    training.loss = loss;
    return use(training);
  }

  [[nodiscard]] Outputs all_outputs() const { return sample.class_count > 0 ? with_probabilities : Outputs{}; }

  [[nodiscard]] std::unique_ptr<Fitted> fit(std::string_view spec, std::uint64_t seed = 0) const {
    return with_training(all_outputs(), [&](const TrainingSet& training) {
      return first_setting(spec).fit(training, Call(services(), seed));
    });
  }

  /// Fits to the sample, and predicts the row-major `cells`.
  [[nodiscard]] PredictionStore predict(std::string_view spec, const std::vector<double>& cells) const {
    const Index columns = sample.matrix().columns;
    return testing::predict(*fit(spec), {cells.data(), std::ssize(cells) / columns, columns}, sample.class_count,
                            all_outputs());
  }

  [[nodiscard]] PredictionStore fitted_values(std::string_view spec) const { return predict(spec, sample.features); }
};

/// Categories of 5 and of 300 levels, and then numbers. A tenth of the cells are gaps, and the rows have weights.
inline MixedSample mixed_sample(Index rows, Index class_count, std::uint64_t seed) {
  constexpr Index columns = 11;
  MixedSample mixed{gaussian_sample(rows, columns, class_count, seed), {5, 300}};
  Random random(seed);
  for (Index row = 0; row < rows; ++row) {
    const auto cells = std::span(mixed.sample.features).subspan(row * columns, columns);
    cells[2] = cells[0];
    cells[1] = std::clamp(std::floor(150 + 60 * cells[0]), 0.0, 299.0);
    cells[0] = static_cast<double>(random.below(5));
    for (double& cell : cells) cell = random.below(10) == 0 ? undefined : cell;
    mixed.sample.weights.push_back(0.5 + random.uniform());
  }
  return mixed;
}

/// One column that counts from 1.
inline MixedSample counting_sample(const std::vector<double>& targets, Index class_count = 0) {
  std::vector<double> features(targets.size());
  std::iota(features.begin(), features.end(), 1.0);
  return {{features, targets, class_count}};
}

inline double fact_of(const Sample& sample, std::string_view spec, std::string_view name) {
  return lookup(fit(spec, sample, {.facts = true})->facts(), name).value();
}

inline double mean_squared_distance(std::span<const double> a, std::span<const double> b) {
  double sum = 0;
  for (std::size_t at = 0; at < a.size(); ++at) sum += std::pow(a[at] - b[at], 2);
  return sum / static_cast<double>(a.size());
}

}  // namespace foldwise::testing
