#pragma once

#include "samples.hpp"

namespace foldwise::testing {

/// The same rows in both forms. About a fifth of the cells have an entry, some rows have none, and the last column is
/// empty. The columns have offsets and factors, the rows have weights, and the target follows the first columns.
class SparseSample {
 public:
  SparseSample(Index rows, Index columns, Index class_count, std::uint64_t seed) : dense{.class_count = class_count} {
    for (Index column = 0; column < columns; ++column) {
      offsets_.push_back(static_cast<double>(column % 4) - 1);
      factors_.push_back(0.5 * static_cast<double>(1 + column % 3));
    }
    Random random(seed);
    for (Index row = 0; row < rows; ++row) {
      double signal = 0.3 * random.normal();
      for (std::int32_t column = 0; column < columns; ++column) {
        const double value = row % 17 > 0 && column + 1 < columns && random.below(5) == 0 ? random.normal() : 0;
        dense.features.push_back((value - offsets_[column]) * factors_[column]);
        if (column < 5) signal += value;
        if (value == 0) continue;
        columns_.push_back(column);
        values_.push_back(value);
      }
      starts_.push_back(std::ssize(values_));
      dense.targets.push_back(
          class_count == 0 ? signal : std::clamp<double>(std::floor(signal + class_count / 2.0), 0, class_count - 1));
      dense.weights.push_back(0.5 * static_cast<double>(1 + row % 3));
    }
  }

  [[nodiscard]] Matrix matrix() const {
    return {.rows = std::ssize(dense.targets),
            .columns = std::ssize(offsets_),
            .sparse = {starts_.data(), starts_.data() + 1, columns_.data(), values_.data(), offsets_.data(),
                       factors_.data()}};
  }

  [[nodiscard]] TrainingSet training(Outputs outputs = {}) const {
    TrainingSet set = dense.training(outputs);
    set.features = matrix();
    return set;
  }

  Sample dense;

 private:
  Indices starts_{0};
  std::vector<std::int32_t> columns_;
  std::vector<double> values_;
  std::vector<double> offsets_;
  std::vector<double> factors_;
};

inline std::vector<double> values_of(const NamedNumbers& numbers) {
  std::vector<double> values;
  for (const auto& [name, value] : numbers) values.push_back(value);
  return values;
}

}  // namespace foldwise::testing
