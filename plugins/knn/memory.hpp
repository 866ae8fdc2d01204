#pragma once

#include <foldwise/eigen.hpp>
#include <foldwise/model.hpp>

namespace foldwise::knn {

/// The training rows, in the order that breaks ties in distance.
struct Memory {
  std::vector<const char*> unnamed_classes{};  ///< A null for each class; Rows counts its classes by their names.
  std::vector<double> targets{};
  std::vector<double> weights{};
  RowMajorMatrix features{};

  /// Copies the rows in shuffled order. Files are often sorted by class, and ties in distance would otherwise favour
  /// the first class. The shuffle depends only on the number of rows.
  static Memory of(const TrainingSet& training);

  [[nodiscard]] Rows rows() const { return {.targets = targets, .weights = weights, .class_names = unnamed_classes}; }
  void save(ByteWriter& state) const;
  static Memory read(ByteReader& state, const SavedState& saved);
};

}  // namespace foldwise::knn
