#include "leafwise.hpp"

#include "column_draw.hpp"

namespace foldwise::trees {

LeafwiseGrower::LeafwiseGrower(const BinnedTable& table, Index row_count, const LeafwiseRules& rules, Random& random)
    : table_(table),
      rules_(rules),
      random_(random),
      plan_(table, row_count),
      finder_(table, rules.split, random),
      partitioner_(table, row_count),
      columns_(table.varying_columns()) {}

double LeafwiseGrower::histogram_bytes(const BinnedTable& table, Index row_count, const LeafwiseRules& rules) {
  double integers = 0;
  for (const Index column : table.varying_columns()) integers += RunningSums::room_for(table.bins(column).count);
  const double drawn_share = static_cast<double>(rules.columns) / std::max<double>(table.varying_columns().size(), 1);
  return sizeof(std::int32_t) * integers * drawn_share * std::min(rules.leaves, row_count / rules.split.fewest_rows);
}

std::span<const Leaf> LeafwiseGrower::grow(const Leaf& root, std::span<const Derivative> derivatives,
                                           TreeBuilder& builder) {
  draw();
  derivatives_ = derivatives.data();
  scale_ = Scale::of(derivatives);
  finder_.start(scale_);
  leaves_.clear();
  add_leaf(root);
  sum_rows(0);
  search(0);
  while (const std::optional<Index> leaf = most_promising()) split(*leaf, builder);
  return leaves_;
}

void LeafwiseGrower::draw() {
  if (rules_.columns == std::ssize(columns_)) return plan_.choose(columns_);
  const std::span<Index> drawn = draw_columns(columns_, rules_.columns, random_);
  // Neighbouring columns share cache lines, so they should share a pass over the rows.
  std::sort(drawn.begin(), drawn.end());
  plan_.choose(drawn);
}

bool LeafwiseGrower::can_split(const Leaf& leaf) const {
  return std::ssize(leaves_) < rules_.leaves && std::ssize(leaf.rows) / 2 >= rules_.split.fewest_rows;
}

std::optional<Index> LeafwiseGrower::most_promising() const {
  if (std::ssize(leaves_) == rules_.leaves) return std::nullopt;
  const auto by_gain = [](const LeafSearch& a, const LeafSearch& b) { return a.split.gain < b.split.gain; };
  const auto best = std::max_element(searches_.begin(), searches_.begin() + std::ssize(leaves_), by_gain);
  return best->split.gain > 0 ? std::optional(best - searches_.begin()) : std::nullopt;
}

/// The larger child takes its parent's number, and with it the parent's histogram.
void LeafwiseGrower::split(Index leaf, TreeBuilder& builder) {
  BinSplit& split = searches_[leaf].split;
  const Fork fork = builder.add_split(leaves_[leaf].place, split);
  const Sides rows = partitioner_.part(leaves_[leaf].rows, split, fork.threshold);
  const Sides other_rows = partitioner_.part(leaves_[leaf].other_rows, split, fork.threshold);
  Leaf smaller{rows.left, other_rows.left, fork.left};
  Leaf larger{rows.right, other_rows.right, fork.right};
  if (smaller.rows.size() > larger.rows.size()) std::swap(smaller, larger);
  leaves_[leaf] = larger;
  split.gain = 0;
  const Index added = add_leaf(smaller);
  if (!can_split(larger)) return;
  const RunningSums part = sum_rows(added);
  search(added);
  histogram_of(leaf).subtract(part);
  search(leaf);
}

Index LeafwiseGrower::add_leaf(const Leaf& leaf) {
  const Index number = std::ssize(leaves_);
  leaves_.push_back(leaf);
  if (searches_.size() < leaves_.size()) searches_.emplace_back();
  searches_[number].split.gain = 0;
  return number;
}

RunningSums LeafwiseGrower::histogram_of(Index leaf) {
  std::vector<std::int32_t>& room = searches_[leaf].histogram;
  room.resize(std::max(std::ssize(room), RunningSums::room_for(plan_.size())));
  return RunningSums::in(room.data(), plan_.size());
}

RunningSums LeafwiseGrower::sum_rows(Index leaf) {
  const RunningSums histogram = histogram_of(leaf);
  plan_.fill({leaves_[leaf].rows, derivatives_, scale_}, histogram);
  return histogram;
}

void LeafwiseGrower::search(Index leaf) {
  if (can_split(leaves_[leaf])) finder_.improve(searches_[leaf].split, plan_, histogram_of(leaf));
}

}  // namespace foldwise::trees
