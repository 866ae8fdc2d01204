#pragma once

#include "binned_table.hpp"

namespace foldwise::trees {

/// Several columns with few bins each, packed as the digits of one mixed-radix byte. For example, columns of 2, 3 and 5
/// bins make 30 combinations. A row then updates one joint histogram in place of one histogram for each column. Each
/// column's own histogram is a margin of the joint one, and has exactly the same sums.
struct Bundle {
  struct Digit {
    Index column = 0;
    Bin first_bin = 0;  ///< The bin that the digit 0 stands for. A column without gaps needs no digit for them.
    Index base = 0;
  };

  std::vector<Digit> digits{};  ///< The most significant is the first.
  Index combinations = 1;
  ByteCells cells{};
};

class Bundles {
 public:
  Bundles(const BinnedTable& table, Index row_count);
  Bundles(const Bundles&) = delete;
  Bundles& operator=(const Bundles&) = delete;

  /// Each has at least two columns, and no column is in more than one.
  [[nodiscard]] std::span<const Bundle> all() const { return bundles_; }

 private:
  std::vector<Bundle> bundles_;
  std::vector<std::uint8_t> bytes_;
};

}  // namespace foldwise::trees
