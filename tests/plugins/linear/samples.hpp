#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <foldwise/random.hpp>

#include "support/components.hpp"

namespace foldwise::testing {

/// Correlated Gaussian features, and a noisy target that is partly non-linear.
inline Sample draw(Index rows, Index columns, Index class_count = 0, std::uint64_t seed = 1) {
  Random random(seed);
  Sample sample{.class_count = class_count};
  for (Index row = 0; row < rows; ++row) {
    double feature = random.normal();
    double target = random.normal();
    for (Index column = 0; column < columns; ++column) {
      feature = 0.6 * feature + 0.8 * random.normal();
      sample.features.push_back(feature);
      target += column == 1 ? std::abs(feature) - 0.8 : feature / (1 + column);
    }
    sample.targets.push_back(class_count == 0 ? target : std::floor(class_count / (1 + std::exp(-target))));
  }
  return sample;
}

/// Replaces each value of a column with change(the row's features, its position).
template <class Change>
void set_column(Sample& sample, Index column, const Change& change) {
  const Matrix matrix = sample.matrix();
  for (Index row = 0; row < matrix.rows; ++row) {
    sample.features[row * matrix.columns + column] = change(matrix.row(row), row);
  }
}

inline std::unique_ptr<Fitted> fit(const std::string& spec, const Sample& sample) {
  return model(spec).fit(sample.training({.scores = true, .facts = true}), Call(services()));
}

inline std::vector<std::string> warnings_of(const std::string& spec, const Sample& sample) {
  const Call call(services());
  static_cast<void>(model(spec).fit(sample.training(), call));
  return call.warnings();
}

/// Undefined if it is left out.
inline double number(const NamedNumbers& numbers, std::string_view name) {
  return lookup(numbers, name).value_or(undefined);
}

/// The scores for classes, else the predicted numbers.
inline std::vector<double> outputs(Fitted& fitted, const Sample& sample) {
  const PredictionStore store = predict(fitted, sample.matrix(), sample.class_count, {.scores = true});
  return sample.class_count == 0 ? store.values : store.scores;
}

}  // namespace foldwise::testing
