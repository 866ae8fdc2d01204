#pragma once

#include <algorithm>

#include "bins.hpp"

namespace foldwise::trees {

/// A position among the training rows. Four bytes halve the memory that a partition moves.
using Row = std::uint32_t;

/// The bins of a column that has at most 256. Several columns are interleaved, so that a row's cells share a cache
/// line.
struct ByteCells {
  static constexpr Index stride = 8;
  const std::uint8_t* first = nullptr;

  /// The bytes that `columns` columns take, and the offset among them at which column `number` starts.
  static Index room_for(Index columns, Index rows) { return (columns + stride - 1) / stride * stride * rows; }
  static Index offset_of(Index number, Index rows) { return number / stride * stride * rows + number % stride; }

  Bin operator[](Row row) const { return first[row * stride]; }
};

/// The training features with each cell replaced by its bin. One table serves every setting, on any number of threads.
class BinnedTable {
 public:
  BinnedTable(const TrainingSet& training, const Context& context);

  [[nodiscard]] const ColumnBins& bins(Index column) const { return bins_[column]; }
  [[nodiscard]] Index column_count() const { return std::ssize(bins_); }
  [[nodiscard]] bool has_gaps(Index column) const { return has_gaps_[column]; }
  /// The columns whose cells are not all in one bin. No other column can split anything.
  [[nodiscard]] const Indices& varying_columns() const { return varying_columns_; }
  /// The largest number of bins in any column.
  [[nodiscard]] Index most_bins() const { return most_bins_; }

  /// Only for a column whose bins fit bytes.
  [[nodiscard]] ByteCells byte_cells(Index column) const { return {bytes_.data() + offsets_[column]}; }

  /// Calls `use` with the column's cells, which it can index by row whatever their width.
  template <class Use>
  auto with_cells(Index column, const Use& use) const {
    return bins_[column].fits_bytes() ? use(byte_cells(column)) : use(words_.data() + offsets_[column]);
  }

 private:
  /// The lowest and the highest bin of some cells.
  struct Extent {
    Bin lowest = std::numeric_limits<Bin>::max();
    Bin highest = 0;

    void include(Extent other) { *this = {std::min(lowest, other.lowest), std::max(highest, other.highest)}; }
  };

  void allocate(Index rows);
  void fill_rows(const TrainingSet& training, Index first_row, Index end_row, std::span<Extent> extents);

  std::vector<ColumnBins> bins_;
  std::vector<bool> has_gaps_;
  Indices varying_columns_;
  Index most_bins_ = 0;
  Indices offsets_;  ///< Of each column's first cell, in `bytes_` or in `words_`.
  std::vector<std::uint8_t> bytes_;
  std::vector<Bin> words_;  ///< The categories of more than 255 levels, one after another.
};

}  // namespace foldwise::trees
