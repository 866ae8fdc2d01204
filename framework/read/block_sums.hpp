// Checks whether a row holds the sums or the means of the rows above it.
#pragma once

#include <span>
#include <vector>

#include "read/cells.hpp"

namespace foldwise {

/// Running sums of the rows of data, which the rows of totals divide into blocks. A row has NaN where it has no number.
class BlockSums {
 public:
  explicit BlockSums(Index width) : running_(width), starts_{running_} {}

  enum class Fit {
    none,
    trivial,  ///< It fits, but only repeats a single number, as a row of data might.
    clear,
  };

  void add(std::span<const double> row);
  /// How well `row` sums up (or averages, if `by_mean`) the last block, or the last few together, as a total of
  /// subtotals does. A new block starts after it.
  Fit close_block(std::span<const double> row, bool by_mean);

 private:
  struct Sum {
    double total = 0;
    Index numbers = 0;
    Index nonzero = 0;
    Index changes = 0;  ///< How often a number differed from the one before.
    double last = undefined;
  };
  using Sums = std::vector<Sum>;

  [[nodiscard]] Fit fit_since(const Sums& start, std::span<const double> row, bool by_mean) const;

  Sums running_;
  bool block_is_empty_ = true;
  std::vector<Sums> starts_;  ///< The running sums at the start of each block.
};

}  // namespace foldwise
