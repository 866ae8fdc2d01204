// Rows for a component to be tried on.
#pragma once

#include <foldwise/model.hpp>

namespace foldwise {

struct Data;
class Instance;

/// Some of the rows of a user's file, as a model would see them.
struct Excerpt {
  std::vector<double> features;
  std::vector<double> targets;
  Indices groups;
  std::vector<double> times;
  std::vector<std::string> classes;
};

/// At most 500 rows, spread evenly, so that the checks stay quick.
Excerpt excerpt_of(const Data& data);

struct Specimen {
  /// Correlated features, and a target that depends on them, with noise. Classes are named a, b, c...
  Specimen(Index row_count, Index column_count, Index classes, std::uint64_t seed = 1);
  /// Without the groups and times, which only some components take.
  explicit Specimen(const Excerpt& excerpt);

  std::vector<double> features;
  std::vector<double> targets;
  std::vector<double> weights;
  Indices groups;
  std::vector<double> times;
  Index columns;
  Index class_count;
  bool made_up = true;
  std::shared_ptr<const Instance> loss;  ///< For a model's fit to see; or null.

  [[nodiscard]] Matrix matrix() const { return {features.data(), std::ssize(targets), columns}; }
  [[nodiscard]] Rows rows() const;
  [[nodiscard]] TrainingSet training(Outputs outputs) const;
  [[nodiscard]] Specimen subset(std::span<const Index> positions) const;

  /// Made up, and in no order that a splitter could follow by accident. Some times are equal.
  void add_groups();
  void add_times();

  /// Declares that a column holds codes below `level_count`. Its cells are the caller's to set.
  void declare_category(Index column, Index level_count);

  /// Consistent in every output, and right more often than not. For real targets, numbers stay within their span.
  [[nodiscard]] PredictionStore predictions(std::span<const Index> positions, std::uint64_t seed) const;

  bool operator==(const Specimen&) const = default;

 private:
  struct Names;
  std::shared_ptr<const Names> names_;
};

/// Of rows of that shape, scaled and without weights.
DataSummary summary_of(Index rows, Index columns, Index class_count);

/// 0, 2 and 3: those of them that the component declares, or 2 if it declares none.
Indices class_counts_of(const Description& description);

}  // namespace foldwise
