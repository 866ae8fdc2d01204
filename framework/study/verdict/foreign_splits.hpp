// The splits that made some predictions elsewhere, as far as the predictions' own columns tell.
#pragma once

#include "study/verdict/resampling.hpp"

namespace foldwise {

/// In the data of `assess`, a line is one prediction of one row. Without [fold] all the lines are one test set.
class ForeignSplits {
 public:
  /// Throws InvalidInput if the lines of a row disagree, or one fold predicts a row twice. Warns if the lines look like
  /// those of folds or of subjects that were not named.
  explicit ForeignSplits(const Study& study);

  /// They borrow from this.
  [[nodiscard]] OuterSplits outer() const;
  /// For each split, the line of each of its test rows.
  [[nodiscard]] const std::vector<Indices>& lines() const { return lines_; }

 private:
  [[nodiscard]] Indices identify_rows(const Data& data);
  void number_repeats();
  void train_on_earlier_folds(const Study& study);

  Indices rows_;  ///< The first line of each distinct row.
  Splits splits_;
  std::vector<Indices> lines_;
};

}  // namespace foldwise
