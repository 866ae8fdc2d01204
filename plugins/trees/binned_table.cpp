#include "binned_table.hpp"

#include <algorithm>

namespace foldwise::trees {
namespace {

/// The sums of histogram.hpp have room for this many rows.
constexpr Index most_training_rows = 500'000'000;
/// So many rows of the matrix stay in the cache while their columns are binned one by one.
constexpr Index rows_binned_together = 512;

template <class Cells>
bool varies(Cells cells, Index rows) {
  for (Row row = 1; row < rows; ++row) {
    if (cells[row] != cells[0]) return true;
  }
  return false;
}

}  // namespace

BinnedTable::BinnedTable(const TrainingSet& training, const Context& context) : bins_(find_bins(training, context)) {
  const Matrix& features = training.features;
  if (features.rows > most_training_rows)
    throw InvalidInput("trees take at most 500 million training rows; fit them to a sample");
  allocate(features.rows);
  context.parallel_for((features.rows + rows_binned_together - 1) / rows_binned_together, [&](Index block) {
    context.throw_if_cancelled();
    fill_rows(training, block * rows_binned_together, std::min(features.rows, (block + 1) * rows_binned_together));
  });
  for (Index column = 0; column < features.columns; ++column) {
    if (with_cells(column, [&](auto cells) { return varies(cells, features.rows); }))
      varying_columns_.push_back(column);
    most_bins_ = std::max(most_bins_, bins_[column].count);
  }
}

void BinnedTable::allocate(Index rows) {
  constexpr Index stride = ByteCells::stride;
  Index narrow = 0;
  Index wide = 0;
  for (const ColumnBins& column : bins_) {
    offsets_.push_back(column.fits_bytes() ? narrow / stride * stride * rows + narrow % stride : wide * rows);
    ++(column.fits_bytes() ? narrow : wide);
  }
  bytes_.resize((narrow + stride - 1) / stride * stride * rows);
  words_.resize(wide * rows);
}

void BinnedTable::fill_rows(const TrainingSet& training, Index first_row, Index end_row) {
  std::vector<const double*> rows;
  for (Index row = first_row; row < end_row; ++row) rows.push_back(training.row(row).data());
  for (Index column = 0; column < training.features.columns; ++column) {
    const ColumnBins& bins = bins_[column];
    const auto fill = [&](auto* cells, Index stride) {
      for (Index at = 0; at < std::ssize(rows); ++at) cells[(first_row + at) * stride] = bins.bin_of(rows[at][column]);
    };
    if (bins.fits_bytes()) {
      fill(bytes_.data() + offsets_[column], ByteCells::stride);
    } else {
      fill(words_.data() + offsets_[column], 1);
    }
  }
}

}  // namespace foldwise::trees
