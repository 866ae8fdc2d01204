#include "bundles.hpp"

#include <algorithm>

namespace foldwise::trees {
namespace {

/// Every node scans all combinations, however few rows it has. So a bundle needs this many training rows for each.
constexpr Index rows_per_combination = 48;

std::vector<Bundle> pack(const BinnedTable& table, Index most_combinations) {
  std::vector<Bundle::Digit> digits;
  for (const Index column : table.varying_columns()) {
    const Bin first_bin = table.has_gaps(column) ? gap_bin : gap_bin + 1;
    digits.push_back({column, first_bin, table.bins(column).count - first_bin});
  }
  std::stable_sort(digits.begin(), digits.end(), [](const auto& a, const auto& b) { return a.base < b.base; });
  std::vector<Bundle> bundles;
  for (const Bundle::Digit& digit : digits) {
    if (bundles.empty() || bundles.back().combinations * digit.base > most_combinations) bundles.emplace_back();
    bundles.back().digits.push_back(digit);
    bundles.back().combinations *= digit.base;
  }
  std::erase_if(bundles, [](const Bundle& bundle) { return bundle.digits.size() < 2; });
  return bundles;
}

}  // namespace

Bundles::Bundles(const BinnedTable& table, Index row_count)
    : bundles_(pack(table, std::min(row_count / rows_per_combination, byte_bins))),
      bytes_(ByteCells::room_for(std::ssize(bundles_), row_count)) {
  for (Index number = 0; number < std::ssize(bundles_); ++number) {
    std::uint8_t* const first = &bytes_[ByteCells::offset_of(number, row_count)];
    bundles_[number].cells = {first};
    for (const auto [column, first_bin, base] : bundles_[number].digits) {
      const ByteCells bins = table.byte_cells(column);
      for (Row row = 0; row < row_count; ++row) {
        std::uint8_t& cell = first[row * ByteCells::stride];
        cell = cell * base + bins[row] - first_bin;
      }
    }
  }
}

}  // namespace foldwise::trees
