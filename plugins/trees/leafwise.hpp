#pragma once

#include "split_finder.hpp"
#include "tree_builder.hpp"

namespace foldwise::trees {

struct LeafwiseRules {
  Index leaves = 0;
  Index columns = 0;  ///< How many of the varying columns each tree draws.
  SplitRules split{};
};

struct Leaf {
  std::span<Row> rows{};        ///< The rows that the tree learns from.
  std::span<Row> other_rows{};  ///< The other rows, which follow its splits so that their scores can be updated.
  Place place{};
};

/// Grows the trees of `boost` best-first: the leaf with the highest gain is split until there are enough (Friedman,
/// Hastie and Tibshirani 2000). Only the smaller child of a split sums its rows. The larger child's histogram is the
/// parent's minus the smaller child's.
class LeafwiseGrower {
 public:
  LeafwiseGrower(const BinnedTable& table, Index row_count, const LeafwiseRules& rules, Random& random);

  /// Adds the splits to `builder`, and reorders the root's rows. Returns the leaves, which the caller must add to
  /// `builder` with their values. They are valid until the next call.
  std::span<const Leaf> grow(const Leaf& root, std::span<const Derivative> derivatives, TreeBuilder& builder);

  /// The most memory that the histograms take.
  static double histogram_bytes(const BinnedTable& table, Index row_count, const LeafwiseRules& rules);

 private:
  /// A leaf's histogram and its best split. The storage is reused from tree to tree.
  struct LeafSearch {
    std::vector<std::int32_t> histogram{};
    BinSplit split{};
  };

  void draw();
  [[nodiscard]] bool can_split(const Leaf& leaf) const;
  [[nodiscard]] std::optional<Index> most_promising() const;
  void split(Index leaf, TreeBuilder& builder);
  Index add_leaf(const Leaf& leaf);
  RunningSums histogram_of(Index leaf);
  RunningSums sum_rows(Index leaf);
  void search(Index leaf);

  const BinnedTable& table_;
  LeafwiseRules rules_;
  Random& random_;
  HistogramPlan plan_;
  SplitFinder finder_;
  Partitioner partitioner_;
  Indices columns_;
  const Derivative* derivatives_ = nullptr;
  Scale scale_;
  std::vector<Leaf> leaves_;
  std::vector<LeafSearch> searches_;  ///< One for each leaf.
};

}  // namespace foldwise::trees
