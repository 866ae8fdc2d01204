// From predictions on splits to errors on splits.
#pragma once

#include "study/problem/problem.hpp"

namespace foldwise {

double mean_of(std::span<const double> values);

/// Some splits, with the targets and weights of each one's test rows.
class TestSets {
 public:
  /// `rows` are of the data, and the splits are of those. Both must outlive it.
  TestSets(const Data& data, std::span<const Index> rows, std::span<const Split> splits);

  [[nodiscard]] std::span<const Split> splits() const { return splits_; }
  [[nodiscard]] Index count() const { return std::ssize(splits_); }
  [[nodiscard]] Rows test(Index split) const;
  /// The rows that the splits are of.
  [[nodiscard]] Rows all() const { return all_.view(); }
  /// The test rows of the splits that are not auxiliary, end to end.
  [[nodiscard]] Rows pooled() const { return slice(0, reported_rows_); }
  [[nodiscard]] PredictionStore pool(std::span<const Predictions> predictions) const;

  /// Of one error for each split that is not auxiliary. Test sets that differ in weight or in size count accordingly.
  [[nodiscard]] double mean(std::span<const double> errors) const { return Rows{errors, weights_}.mean(errors); }
  /// The spread of those errors over the root of the number of splits in one repeat. The one-standard-error rule uses
  /// it.
  [[nodiscard]] double naive_standard_error(std::span<const double> errors) const;

  /// Whether a per-set score means little on the splits themselves: one has a single row, or lacks a class.
  [[nodiscard]] bool too_small_for_set_scores() const { return too_small_; }

 private:
  [[nodiscard]] Indices line_up_tests();
  [[nodiscard]] Rows slice(Index first, Index count) const;

  std::span<const Split> splits_;
  RowSubset all_;
  Indices starts_;  ///< Of each split in `tests_`, where the auxiliary ones come last.
  Index reported_rows_ = 0;
  RowSubset tests_;
  std::vector<double> weights_;  ///< Of the splits; see split_weights.
  Index distinct_count_;
  bool too_small_ = false;
};

/// One model's predictions on some splits, under one loss.
struct Scored {
  Scored(const LossHandle& loss, const TestSets& tests, std::span<const Predictions> predictions,
         const Context& context);

  std::vector<double> losses;        ///< What the outcomes' losses point into.
  std::vector<Outcome> outcomes;     ///< One a split. If the score is pooled, their errors are undefined.
  std::vector<double> equal_scores;  ///< What their scores point into, if those say nothing.
  std::vector<double> errors;        ///< Of the splits that are not auxiliary.
  bool is_pooled = false;            ///< The splits do not define the score, so `value` is of the pooled predictions.
  double value = undefined;          ///< Otherwise, the mean of `errors`.

 private:
  void pool(const LossHandle& loss, const TestSets& tests, const Context& context);
};

/// Of the weighted mean of the `targets`, if they were independent.
double standard_error_of_mean(const Rows& values);

/// The warning for a score that is pooled.
std::string pooling_warning(std::string_view loss);

}  // namespace foldwise
