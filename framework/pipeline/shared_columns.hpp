#pragma once

#include "pipeline/encoder.hpp"
#include "pipeline/fold_scaling.hpp"

namespace foldwise {

/// One matrix for splits that fill gaps and pool rare levels differently. Each column of a split is a weighted sum of
/// these shared columns; see Folds::merging.
///
/// A numeric feature is filled with the first split's median. If another split has a different median, an indicator of
/// the gaps follows, and that split adds (its median - the first) times the indicator. A category has one indicator for
/// each set of levels that all the splits encode alike.
class SharedColumns {
 public:
  /// Borrows both.
  SharedColumns(const Frame& all, const FoldEncodings& encodings);

  [[nodiscard]] Index width() const { return std::ssize(columns_); }
  [[nodiscard]] std::vector<const Column*> columns() const;
  [[nodiscard]] EncodedRows encode() const;

  /// Writes the weights that turn the shared columns into the scaled columns of `split`.
  void write_merging(Index split, std::span<const FoldScaling::OfFeature> scaling, const Folds::Merging& merging) const;

 private:
  struct Source {
    Index first = 0;            ///< The feature's first shared column.
    Indices columns_by_slot{};  ///< For a category, each slot's column counted from `first`, or -1.
    Indices slots_by_column{};  ///< For each column, one of the slots that set it.
  };

  void add_category(Index feature);
  void add_column(Index feature, Index kind);
  [[nodiscard]] bool marks_gaps(Index feature) const { return encodings_.fills(feature).size() > 1; }

  const Frame& all_;
  const FoldEncodings& encodings_;
  std::vector<Source> sources_;  ///< One for each feature.
  std::vector<Column> columns_;
};

}  // namespace foldwise
