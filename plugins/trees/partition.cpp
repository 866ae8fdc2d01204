#include "partition.hpp"

namespace foldwise::trees {

Partitioner::Partitioner(const BinnedTable& table, Index most_rows)
    : table_(table), spare_(most_rows), goes_right_(table.most_bins()) {}

Sides Partitioner::part(std::span<Row> rows, const BinSplit& split, Bin threshold) {
  if (rows.empty()) return {};
  if (!table_.bins(split.column).is_category()) {
    // Subtracting 1 wraps the unsigned gap bin, 0, around to above every threshold.
    const Bin shift = split.gaps_go_right ? 1 : 0;
    const ByteCells bins = table_.byte_cells(split.column);
    return partition_rows(rows, spare_.data(), [=](Row row) { return bins[row] - shift >= threshold + 1 - shift; });
  }
  flag_levels(split, 1);
  const Sides sides = table_.with_cells(split.column, [&](auto bins) {
    return partition_rows(rows, spare_.data(),
                          [bins, flags = goes_right_.data()](Row row) { return flags[bins[row]] != 0; });
  });
  flag_levels(split, 0);
  return sides;
}

void Partitioner::flag_levels(const BinSplit& split, std::uint8_t flag) {
  if (split.gaps_go_right) goes_right_[gap_bin] = flag;
  for (const Bin bin : split.right_bins) goes_right_[bin] = flag;
}

}  // namespace foldwise::trees
