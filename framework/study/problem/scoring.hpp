// From predictions on splits to errors on splits.
#pragma once

#include "study/problem/problem.hpp"

namespace foldwise {

double mean_of(std::span<const double> values);

/// Some splits, with the targets and weights of each one's test rows.
class TestSets {
 public:
  /// `rows` are row numbers in the data, and the splits hold positions in `rows`. Both must outlive this object.
  TestSets(const Data& data, std::span<const Index> rows, std::span<const Split> splits);

  [[nodiscard]] std::span<const Split> splits() const { return splits_; }
  [[nodiscard]] Index count() const { return std::ssize(splits_); }
  [[nodiscard]] Rows test(Index split) const;
  /// The rows that were split: those given to the constructor.
  [[nodiscard]] Rows all() const { return all_.view(); }
  /// The test rows of all the splits, concatenated. Auxiliary splits, which only an estimator uses, are left out.
  [[nodiscard]] Rows pooled() const { return slice(0, reported_rows_); }
  /// Concatenates the splits' predictions in the order of `pooled`.
  [[nodiscard]] PredictionStore pool(std::span<const Predictions> predictions) const;

  /// The weighted mean of `errors`, which has one entry for each split that is not auxiliary. A split's weight follows
  /// the size and the row weights of its test set.
  [[nodiscard]] double mean(std::span<const double> errors) const { return Rows{errors, weights_}.mean(errors); }
  /// sd(errors) / sqrt(splits in one repeat), as the one-standard-error rule uses it. It ignores that the training sets
  /// overlap, so it is too small for an interval.
  [[nodiscard]] double naive_standard_error(std::span<const double> errors) const;

  /// Whether some test set has a single row or lacks a class, so that a score such as the AUC must be pooled.
  [[nodiscard]] bool too_small_for_set_scores() const { return too_small_; }

 private:
  [[nodiscard]] Indices line_up_tests();
  [[nodiscard]] Rows slice(Index first, Index count) const;

  std::span<const Split> splits_;
  RowSubset all_;
  Indices starts_;  ///< Where each split starts in `tests_`. The auxiliary splits come last there.
  Index reported_rows_ = 0;
  RowSubset tests_;
  std::vector<double> weights_;  ///< One for each split that is not auxiliary.
  Index distinct_count_;
  bool too_small_ = false;
};

/// One model's predictions on some splits, under one loss.
struct Scored {
  Scored(const LossHandle& loss, const TestSets& tests, std::span<const Predictions> predictions,
         const Context& context);

  std::vector<double> losses;        ///< The storage behind each Outcome::losses.
  std::vector<Outcome> outcomes;     ///< One a split. If the score is pooled, their errors are undefined.
  std::vector<double> equal_scores;  ///< Zeros that stand in for scores which rank no rows; see `pool`.
  std::vector<double> errors;        ///< One for each split that is not auxiliary.
  bool is_pooled = false;            ///< Some split does not define the score, so it is computed on the pooled rows.
  double value = undefined;          ///< The pooled score, or else the weighted mean of `errors`.

 private:
  void pool(const LossHandle& loss, const TestSets& tests, const Context& context);
};

/// The standard error of the weighted mean of `values.targets`, which are taken to be independent.
double standard_error_of_mean(const Rows& values);

/// The warning for a score that is pooled.
std::string pooling_warning(std::string_view loss);

}  // namespace foldwise
