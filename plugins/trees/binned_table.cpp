#include "binned_table.hpp"

#include <algorithm>
#include <array>

namespace foldwise::trees {
namespace {

/// The sums of histogram.hpp have room for this many rows.
constexpr Index most_training_rows = 500'000'000;
/// So many rows of the matrix stay in the cache while their columns are binned one by one.
constexpr Index rows_binned_together = 256;
/// The rows are shared among the threads in at most this many parts.
constexpr Index most_parts = 8;

}  // namespace

BinnedTable::BinnedTable(const TrainingSet& training, const Context& context) : bins_(find_bins(training, context)) {
  const Matrix& features = training.features;
  if (features.rows > most_training_rows)
    throw InvalidInput("trees take at most 500 million training rows; fit them to a sample");
  allocate(features.rows);
  const Index parts = std::min(most_parts, 1 + features.rows / rows_binned_together);
  std::vector<std::vector<Extent>> extents(parts, std::vector<Extent>(features.columns));
  context.parallel_for(parts, [&](Index part) {
    const Index end = (part + 1) * features.rows / parts;
    for (Index first = part * features.rows / parts; first < end; first += rows_binned_together) {
      context.throw_if_cancelled();
      fill_rows(training, first, std::min(end, first + rows_binned_together), extents[part]);
    }
  });
  for (Index column = 0; column < features.columns; ++column) {
    Extent whole;
    for (const std::vector<Extent>& part : extents) whole.include(part[column]);
    has_gaps_.push_back(whole.lowest == gap_bin);
    if (whole.lowest < whole.highest) varying_columns_.push_back(column);
    most_bins_ = std::max(most_bins_, bins_[column].count);
  }
}

void BinnedTable::allocate(Index rows) {
  Index narrow = 0;
  Index wide = 0;
  for (const ColumnBins& column : bins_)
    offsets_.push_back(column.fits_bytes() ? ByteCells::offset_of(narrow++, rows) : rows * wide++);
  bytes_.resize(ByteCells::room_for(narrow, rows));
  words_.resize(wide * rows);
}

void BinnedTable::fill_rows(const TrainingSet& training, Index first_row, Index end_row, std::span<Extent> extents) {
  std::array<const double*, rows_binned_together> rows{};
  const Index count = end_row - first_row;
  for (Index at = 0; at < count; ++at) rows[at] = training.row(first_row + at).data();
  std::array<double, rows_binned_together> cells{};
  std::array<Bin, rows_binned_together> found{};
  for (Index column = 0; column < training.features.columns; ++column) {
    for (Index at = 0; at < count; ++at) cells[at] = rows[at][column];
    bins_[column].find(std::span(cells).first(count), found);
    Extent extent = extents[column];
    for (Index at = 0; at < count; ++at) extent.include({found[at], found[at]});
    extents[column] = extent;
    if (bins_[column].fits_bytes()) {
      std::uint8_t* const bytes = &bytes_[offsets_[column] + first_row * ByteCells::stride];
      for (Index at = 0; at < count; ++at) bytes[at * ByteCells::stride] = found[at];
    } else {
      std::copy_n(found.begin(), count, &words_[offsets_[column] + first_row]);
    }
  }
}

}  // namespace foldwise::trees
