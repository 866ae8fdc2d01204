#pragma once

#include <algorithm>

#include "bin_split.hpp"
#include "binned_table.hpp"

namespace foldwise::trees {

struct Sides {
  std::span<Row> left{};
  std::span<Row> right{};
};

/// A stable partition: the rows that go left come first, and each side keeps its order, so that a node always reads the
/// table front to back. `spare` must have room for all the rows.
template <class GoesRight>
Sides partition_rows(std::span<Row> rows, Row* spare, GoesRight goes_right) {
  std::size_t seen = 0;
  std::size_t right = 0;
  for (const Row row : rows) {
    // The row is written to both sides and only one of them advances, since a branch would often be mispredicted.
    const bool is_right = goes_right(row);
    rows[seen++ - right] = spare[right] = row;
    right += static_cast<std::size_t>(is_right);
  }
  const std::size_t left = rows.size() - right;
  std::copy_n(spare, right, rows.begin() + left);
  return {rows.first(left), rows.subspan(left)};
}

/// Partitions a node's rows by a split.
class Partitioner {
 public:
  Partitioner(const BinnedTable& table, Index most_rows);

  /// `threshold` is the last bin that goes left, for a numeric column. It is ignored for a category.
  Sides part(std::span<Row> rows, const BinSplit& split, Bin threshold);

 private:
  void flag_levels(const BinSplit& split, std::uint8_t flag);

  const BinnedTable& table_;
  std::vector<Row> spare_;
  std::vector<std::uint8_t> goes_right_;  ///< For each bin of a category. All are 0 between calls.
};

}  // namespace foldwise::trees
