#include "pipeline/splicing.hpp"

#include "pipeline/for_each_cell.hpp"

namespace foldwise {
namespace {

/// Writes rows of either form, one after another and by rising column.
class RowWriter {
 public:
  RowWriter(Index rows, Index width, bool sparse)
      : sparse_(sparse), rows_(sparse ? NewRows::sparse(width) : NewRows(rows, width)) {}

  /// A `column` of -1 drops the value.
  void put(Index column, double value) {
    if (column < 0) return;
    if (!sparse_) {
      rows_(row_, column) = value;
    } else if (value != 0) {
      rows_.add(column, value);
    }
  }

  void end_row() {
    if (sparse_) rows_.end_row();
    ++row_;
  }

  FeatureStore finish() && { return store_of(std::move(rows_)); }

 private:
  bool sparse_;
  NewRows rows_;
  Index row_ = 0;
};

}  // namespace

FeatureStore store_of(NewRows rows) {
  const auto kept = std::make_shared<const NewRows>(std::move(rows));
  return {kept->view(), kept};
}

FeatureStore excerpt(const FeatureStore& cells, std::span<const Index> rows, std::span<const Index> given) {
  Indices places(cells.width(), -1);
  for (Index place = 0; place < std::ssize(given); ++place) places[given[place]] = place;
  RowWriter writer(std::ssize(rows), std::ssize(given), cells.is_sparse());
  for (const Index row : rows) {
    for_each_cell(cells.matrix(), row, [&](Index column, double value) { writer.put(places[column], value); });
    writer.end_row();
  }
  return std::move(writer).finish().with_texts_of(cells);
}

FeatureStore spliced(const FeatureStore& cells, std::span<const Index> rows, std::span<const Index> given,
                     const FeatureStore& made) {
  if (std::ssize(given) == cells.width()) return made;
  const Indices origins = spliced(first_indices(cells.width()), given, Indices(made.width(), -1));
  Indices places(cells.width(), -1);
  for (Index place = 0; place < std::ssize(origins); ++place) {
    if (origins[place] >= 0) places[origins[place]] = place;
  }

  const Index gap = given.front();
  RowWriter writer(std::ssize(rows), std::ssize(origins), cells.is_sparse() || made.is_sparse());
  for (Index place = 0; place < std::ssize(rows); ++place) {
    const auto put_own = [&](bool before_gap) {
      for_each_cell(cells.matrix(), rows[place], [&](Index column, double value) {
        if ((column < gap) == before_gap) writer.put(places[column], value);
      });
    };
    put_own(true);
    for_each_cell(made.matrix(), place, [&](Index column, double value) { writer.put(gap + column, value); });
    put_own(false);
    writer.end_row();
  }
  return std::move(writer).finish().with_texts_of(cells);
}

}  // namespace foldwise
