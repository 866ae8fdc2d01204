// Made-up rows for a component to be tried on.
#pragma once

#include <foldwise/model.hpp>

namespace foldwise {

struct Specimen {
  /// Correlated features, and a target that depends on them, with noise. Classes are named a, b and c.
  Specimen(Index row_count, Index column_count, Index classes, std::uint64_t seed = 1);

  std::vector<double> features;
  std::vector<double> targets;
  std::vector<double> weights;
  Indices groups;
  std::vector<double> times;
  Index columns;
  Index class_count;

  [[nodiscard]] Matrix matrix() const { return {features.data(), std::ssize(targets), columns}; }
  [[nodiscard]] Rows rows() const;
  [[nodiscard]] TrainingSet training(Outputs outputs) const;
  [[nodiscard]] Specimen subset(std::span<const Index> positions) const;

  /// Consistent in every output, and right more often than not.
  [[nodiscard]] PredictionStore predictions(std::span<const Index> positions, std::uint64_t seed) const;

  bool operator==(const Specimen&) const = default;
};

/// 0, 2 and 3: those of them that the component declares, or 2 if it declares none.
Indices class_counts_of(const Description& description);

}  // namespace foldwise
