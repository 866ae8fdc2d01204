#pragma once

#include "pipeline/encoder.hpp"
#include "pipeline/fold_scaling.hpp"

namespace foldwise {

/// Columns from which those of every split can be summed, however it fills gaps and pools levels; see Folds::merging.
///
/// A number is filled as in the first split. If other splits fill it differently, an indicator of its gaps follows it,
/// and a split adds the difference of the fills times that indicator. A category has an indicator for each set of
/// levels that no split tells apart.
class SharedColumns {
 public:
  /// Borrows both.
  SharedColumns(const Frame& all, const FoldEncodings& encodings);

  [[nodiscard]] Index width() const { return std::ssize(columns_); }
  [[nodiscard]] std::vector<const Column*> columns() const;
  [[nodiscard]] EncodedRows encode() const;

  /// How the columns of one split are summed from these.
  void write_merging(Index split, std::span<const FoldScaling::OfFeature> scaling, const Folds::Merging& merging) const;

 private:
  struct Source {
    Index first = 0;            ///< Its first column.
    Indices columns_by_slot{};  ///< Of a category, counted from `first`; -1 for none.
    Indices slots_by_column{};  ///< One of the slots that set each column.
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
