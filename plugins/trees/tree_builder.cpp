#include "tree_builder.hpp"

#include <algorithm>

namespace foldwise::trees {

Fork TreeBuilder::add_split(Place place, const BinSplit& split) {
  const auto position = static_cast<std::int32_t>(tree_.nodes.size());
  if (place.parent >= 0) tree_.nodes[place.parent].children[place.side] = position - place.parent;
  Node& node = tree_.nodes.emplace_back();
  node.column = static_cast<std::uint32_t>(split.column);
  node.gaps_go_right = split.gaps_go_right;
  Fork fork{.left = {position, 0}, .right = {position, 1}};
  if (const ColumnBins& bins = table_.bins(split.column); bins.is_category()) {
    set_levels(node, split.right_bins);
  } else {
    const Threshold threshold = bins.threshold_between(split.last_left, split.first_right);
    node.operand = std::bit_cast<std::uint64_t>(threshold.value);
    fork.threshold = threshold.bin;
  }
  return fork;
}

/// Codes below 64 fit a bit mask. Others go into a sorted list, which is never longer than the node has rows, whereas a
/// mask of thousands of levels in every node could outgrow the data.
void TreeBuilder::set_levels(Node& node, std::span<const Bin> right_bins) {
  tree_.tests_levels = true;
  if (std::all_of(right_bins.begin(), right_bins.end(), [](Bin bin) { return bin - 1 < 64; })) {
    node.test = Node::Test::in_mask;
    for (const Bin bin : right_bins) node.operand |= std::uint64_t{1} << (bin - 1);
    return;
  }
  node.test = Node::Test::in_list;
  node.operand = tree_.codes.size() | std::uint64_t{right_bins.size()} << 32U;
  for (const Bin bin : right_bins) tree_.codes.push_back(bin - 1);
  std::sort(tree_.codes.end() - std::ssize(right_bins), tree_.codes.end());
}

void TreeBuilder::start_leaf(Place place) {
  leaf_start_ = tree_.terms.size();
  if (place.parent >= 0) tree_.nodes[place.parent].children[place.side] = -static_cast<std::int32_t>(leaf_start_);
}

void TreeBuilder::add_term(Index output, double value) {
  if (tree_.terms.size() > leaf_start_) tree_.terms.back().is_last = false;
  tree_.terms.push_back({value, static_cast<std::uint32_t>(output)});
}

Tree TreeBuilder::finish() {
  // The copy has no spare capacity, and the builder keeps its own for the next tree.
  Tree finished = tree_;
  tree_.nodes.clear();
  tree_.terms.clear();
  tree_.codes.clear();
  tree_.tests_levels = false;
  return finished;
}

}  // namespace foldwise::trees
