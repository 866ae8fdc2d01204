// Reconstructs the splits behind predictions that were made elsewhere, from their fold, row and time columns.
#pragma once

#include "study/verdict/resampling.hpp"

namespace foldwise {

/// In the data of `assess`, a line is one prediction of one row, so repeated cross-validation gives a row several
/// lines. Without --fold, all the lines are one test set.
class ForeignSplits {
 public:
  /// Throws InvalidInput if the lines of a row disagree, or if one fold predicts a row twice. Warns if the data seem to
  /// have folds or subjects that the user did not name.
  explicit ForeignSplits(const Study& study);

  /// The result borrows its `rows` from this object.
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
