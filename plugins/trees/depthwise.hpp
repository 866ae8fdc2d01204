#pragma once

#include "split_finder.hpp"
#include "tally.hpp"
#include "tree_builder.hpp"

namespace foldwise::trees {

struct DepthwiseRules {
  Index depth = 0;
  Index columns = 0;      ///< How many of the varying columns are tried in a node.
  bool in_order = false;  ///< Try the columns in order and not at random, so that ties go to the first.
  SplitRules split{};
};

/// Grows the trees of `tree` and `forest`: every node is split until it is pure, too small or too deep (Breiman et al.
/// 1984). Most nodes then hold a few rows, so each sums its own rows, and only into the bins that they occupy.
class DepthwiseGrower {
 public:
  DepthwiseGrower(const BinnedTable& table, const Rows& rows, const DepthwiseRules& rules, Random& random);

  /// `weights` has one for each training row, and those of 0 leave their rows out.
  Tree grow(std::span<const float> weights, const Context& context);

 private:
  struct Pending {
    std::span<Row> rows{};
    Place place{};
    Index depth = 0;
  };

  /// What a node's targets are like.
  struct Summary {
    double weight = 0;
    double mean = 0;    ///< The mean target or, for classes, the share of the heaviest class.
    double spread = 0;  ///< No target is further from the mean. It is 0 for a pure node.
    Index heaviest_class = 0;
  };

  Summary summarize_numbers(std::span<const Row> rows);
  Summary summarize_classes(std::span<const Row> rows);
  [[nodiscard]] bool has_many_classes() const { return classes_.size() > 2; }
  NodeRows differentiate(std::span<const Row> rows, const Summary& summary);
  bool find_split(std::span<const Row> rows, const Summary& summary);
  void try_columns(std::span<const Index> columns, const NodeRows& node);
  void add_leaf(Place place, const Summary& summary);

  const BinnedTable& table_;
  Rows rows_;
  DepthwiseRules rules_;
  Random& random_;
  std::vector<std::int32_t> labels_;  ///< Empty for numbers.
  Tally tally_;
  ClassTable class_table_;
  SplitFinder finder_;
  Partitioner partitioner_;
  TreeBuilder builder_;
  std::span<const float> weights_;
  std::vector<Derivative> derivatives_;
  Indices columns_;
  std::vector<double> class_weights_;  ///< Of the node that was summarized last.
  std::span<const Index> classes_;     ///< Those that it holds.
  Indices class_room_;                 ///< What `classes_` views.
  BinSplit split_;
};

}  // namespace foldwise::trees
