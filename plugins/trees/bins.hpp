// How the values of one column are sorted into bins.
#pragma once

#include <cstdint>
#include <foldwise/model.hpp>
#include <vector>

namespace foldwise::trees {

using Bin = std::uint32_t;

/// Every column keeps its first bin for the missing cells.
inline constexpr Bin gap_bin = 0;
/// The most bins that a column of numbers has, counting that of the gaps. A byte can name each of them.
inline constexpr Index byte_bins = 256;

/// How many of the ascending `values`, of which there is at least one, are below `value`. It takes no branch that
/// depends on the data, which makes it several times faster than std::lower_bound on cells in no particular order.
template <class Number>
Index count_below(std::span<const Number> values, Number value) {
  Index below = 0;
  for (Index size = std::ssize(values); size > 1; size -= size / 2)
    below += values[below + size / 2 - 1] < value ? size / 2 : 0;
  return below + (values[below] < value ? 1 : 0);
}

/// A place to split a column of numbers. A training cell is at most `value` exactly if its bin is at most `bin`.
struct Threshold {
  Bin bin = 0;
  double value = 0;
};

struct ColumnBins {
  enum class Kind {
    exact,      ///< Each distinct number has a bin, and is that bin's top.
    quantiles,  ///< The bins hold about equally many rows.
    levels,     ///< The level with the code c has the bin c + 1.
  };

  Kind kind = Kind::exact;
  Index count = 1;             ///< With the bin of the gaps.
  std::vector<double> tops{};  ///< Upper edges: bin b holds the numbers in (tops[b - 2], tops[b - 1]].

  [[nodiscard]] bool is_category() const { return kind == Kind::levels; }
  [[nodiscard]] bool fits_bytes() const { return count <= byte_bins; }

  /// Writes the bin of each of `cells`, which are from the training rows.
  void find(std::span<const double> cells, std::span<Bin> bins) const;

  /// The threshold halfway between the bins `left` and `right`, for a node that has no rows between them. `right` may
  /// be `count`, which sends every number left.
  [[nodiscard]] Threshold threshold_between(Bin left, Bin right) const;
};

/// The bins of every column, from the training rows alone.
std::vector<ColumnBins> find_bins(const TrainingSet& training, const Context& context);

}  // namespace foldwise::trees
