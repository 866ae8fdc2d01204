#pragma once

#include <map>

#include "samples.hpp"

namespace foldwise::testing {

/// Like a table of words: about `filled` cells a row are not 0, and the early columns are much the commonest.
inline Sample draw_mostly_zeros(Index rows, Index columns, Index filled, Index class_count, std::uint64_t seed = 1) {
  Random random(seed);
  Sample sample{.features = std::vector<double>(rows * columns), .class_count = class_count};
  for (Index row = 0; row < rows; ++row) {
    double target = 0.5 * random.normal();
    for (Index entry = 0; entry < filled; ++entry) {
      const auto column = static_cast<Index>(columns * std::pow(random.uniform(), 2.5));
      const double value = 0.2 + random.uniform();
      sample.features[row * columns + column] += value;
      target += value * std::cos(2.0 * column);
    }
    sample.targets.push_back(class_count == 0 ? target : std::floor(class_count / (1 + std::exp(-target))));
  }
  return sample;
}

inline Sample with_weights(Sample sample) {
  for (std::size_t row = 0; row < sample.targets.size(); ++row) sample.weights.push_back(0.3 + row % 4);
  return sample;
}

/// A sample as compressed rows, which lie backwards in their arrays, and the same cells as a dense sample.
class BothForms {
 public:
  /// If `is_scaled`, the columns get offsets and factors that differ from each other.
  explicit BothForms(Sample stored, bool is_scaled = false) : dense_(std::move(stored)) {
    const Matrix matrix = dense_.matrix();
    starts_.resize(matrix.rows);
    ends_.resize(matrix.rows);
    for (Index row = matrix.rows - 1; row >= 0; --row) {
      starts_[row] = std::ssize(values_);
      for (std::int32_t column = 0; column < matrix.columns; ++column) {
        if (matrix(row, column) == 0) continue;
        columns_.push_back(column);
        values_.push_back(matrix(row, column));
      }
      ends_[row] = std::ssize(values_);
    }
    for (Index column = 0; is_scaled && column < matrix.columns; ++column) {
      offsets_.push_back(0.25 * (column % 3));
      factors_.push_back(column == 7 ? 0 : 0.5 + column % 4);
      set_column(dense_, column,
                 [&](auto cells, Index /*row*/) { return (cells[column] - offsets_.back()) * factors_.back(); });
    }
  }

  [[nodiscard]] const Sample& dense() const { return dense_; }

  [[nodiscard]] Matrix sparse() const {
    return {.rows = dense_.matrix().rows,
            .columns = dense_.matrix().columns,
            .sparse = {starts_.data(), ends_.data(), columns_.data(), values_.data(),
                       bridge::or_null(std::span(offsets_)), bridge::or_null(std::span(factors_))}};
  }

  [[nodiscard]] TrainingSet sparse_training(Outputs outputs = {.scores = true}) const {
    TrainingSet training = dense_.training(outputs);
    training.features = sparse();
    return training;
  }

 private:
  Sample dense_;
  Indices starts_;
  Indices ends_;
  std::vector<std::int32_t> columns_;
  std::vector<double> values_;
  std::vector<double> offsets_;
  std::vector<double> factors_;
};

/// The scores for classes, else the predicted numbers.
inline std::vector<double> outputs(Fitted& fitted, const Matrix& features, Index class_count) {
  const PredictionStore store = predict(fitted, features, class_count, {.scores = true});
  return class_count == 0 ? store.values : store.scores;
}

/// A fit that must not warn.
inline std::unique_ptr<Fitted> fit_quietly(const ModelHandle& setting, const TrainingSet& training) {
  const Call call(services());
  std::unique_ptr<Fitted> fitted = setting.fit(training, call);
  CHECK(call.warnings().empty());
  return fitted;
}

/// The largest difference between the cells of a path and plain fits; infinite if a cell is left out.
inline double path_gap(const std::string& spec, const TrainingSet& training, const Matrix& test) {
  const std::vector<ModelHandle> settings = models(spec);
  const Index classes = training.rows.class_count();
  std::map<Index, PredictionStore> cells;
  const auto put = [&](Index setting, Index /*split*/, const Predictions& cell) { cells[setting].append(cell); };
  ModelHandle::path(settings, training, test, put, Call(services()));
  double gap = 0;
  for (Index setting = 0; setting < std::ssize(settings); ++setting) {
    const std::vector<double> plain = outputs(*fit_quietly(settings[setting], training), test, classes);
    gap = std::max(gap, distance(plain, classes == 0 ? cells[setting].values : cells[setting].scores));
  }
  return gap;
}

}  // namespace foldwise::testing
