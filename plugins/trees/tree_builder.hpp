#pragma once

#include "partition.hpp"
#include "tree.hpp"

namespace foldwise::trees {

/// Where a node or a leaf hangs in the tree that is being built.
struct Place {
  std::int32_t parent = -1;  ///< The root has none.
  std::int32_t side = 0;
};

/// The result of adding a split: the places of its two children.
struct Fork {
  Place left{};
  Place right{};
  Bin threshold = 0;  ///< For the Partitioner, so that it parts the training rows exactly as the node will.
};

/// Turns splits of bins into the nodes of a Tree.
class TreeBuilder {
 public:
  explicit TreeBuilder(const BinnedTable& table) : table_(table) {}

  Fork add_split(Place place, const BinSplit& split);
  /// The terms that follow belong to this leaf. There must be at least one.
  void start_leaf(Place place);
  void add_term(Index output, double value);

  /// Gives the tree, and starts another.
  Tree finish();

 private:
  void set_levels(Node& node, std::span<const Bin> right_bins);

  const BinnedTable& table_;
  Tree tree_;
  std::size_t leaf_start_ = 0;
};

}  // namespace foldwise::trees
