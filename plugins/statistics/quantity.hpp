#pragma once

#include <foldwise/inference.hpp>

#include "clusters.hpp"

namespace foldwise::statistics {

/// The subject of an inference: one model's error, or the first model's error minus the second's. It lets estimators
/// and comparisons share their formulas. It borrows its arguments, and ignores auxiliary splits.
class Quantity {
 public:
  Quantity(const Design& design, Outcomes first, Outcomes second = {});

  [[nodiscard]] const Design& design() const { return design_; }
  [[nodiscard]] bool is_difference() const { return !second_.empty(); }
  [[nodiscard]] bool has_row_losses() const { return !design_.loss.has(can::per_set); }
  /// Whether it is a proportion of rows, or a score of a whole set that runs from 0 to 1.
  [[nodiscard]] bool is_share() const;
  [[nodiscard]] Range range() const;

  /// Whether `value` is so small, relative to the errors, that it may be mere rounding.
  [[nodiscard]] bool is_negligible(double value) const;
  /// A power of two near the largest error. Dividing by it is exact, and keeps squares within range.
  [[nodiscard]] double unit() const;

  /// The positions of the splits that are not auxiliary.
  [[nodiscard]] const Indices& splits() const { return splits_; }
  /// The test rows of these splits, one split after another. `on_rows` and `predictions` follow this order.
  [[nodiscard]] Indices tested_rows() const;

  [[nodiscard]] std::vector<double> on_splits() const;
  /// The mean of `on_splits`, in which a test set counts by its weight.
  [[nodiscard]] double value() const;
  /// The quantity on each tested row. The loss must have a value for each row.
  [[nodiscard]] std::vector<double> on_rows() const;
  /// The predictions for the tested rows: one store for an error, and two for a difference.
  [[nodiscard]] std::vector<PredictionStore> predictions() const;

  /// The quantity's value on any `rows`, given each model's predictions for them.
  [[nodiscard]] double score(const Rows& rows, std::span<const PredictionStore> models, const Context& context) const;

 private:
  const Design& design_;
  Outcomes first_;
  Outcomes second_;
  Indices splits_;
  double magnitude_ = 0;
};

/// The rows behind Quantity::on_rows and Quantity::predictions.
class TestedRows {
 public:
  explicit TestedRows(const Quantity& quantity) : TestedRows(quantity.design().rows, quantity.tested_rows()) {}
  TestedRows(const Rows& all, std::span<const Index> positions) : rows_(all, positions), clusters_(all, positions) {}

  [[nodiscard]] Rows rows() const { return rows_.view(); }
  [[nodiscard]] const Clusters& clusters() const { return clusters_; }

  /// Kish's (1965) effective sample size (sum w)^2 / sum w^2, where w is the total weight of a cluster.
  [[nodiscard]] double effective_count() const;
  /// The same for the rows of one class.
  [[nodiscard]] double effective_count_of(Index label) const;

 private:
  RowSubset rows_;
  Clusters clusters_;
};

}  // namespace foldwise::statistics
