#pragma once

#include "tally.hpp"

namespace foldwise::trees {

/// The weight of each class in each bin of a few columns, for a node that holds more than two classes.
class ClassTable {
 public:
  ClassTable(const BinnedTable& table, std::span<const std::int32_t> labels, Index class_count);

  /// `classes` lists those that the node holds, and `class_weights` has an entry for every class. A row's hessian is
  /// its weight.
  void start_node(const NodeRows& node, std::span<const Index> classes, std::span<const double> class_weights);

  /// Tabulates the node's rows for the first few of `columns`, of which a Tally has given these histograms.
  void fill(std::span<const Index> columns, std::span<const RunningSums> histograms);
  /// Chooses which of those columns `write_gains` works on.
  void select(Index member) { lines_ = &line_of_bin_[member * byte_bins]; }

  /// The fall in the Gini impurity from a cut after each position of `sums`. With L_k the weight of class k on the
  /// left, W_L and W_R the weights of the sides, and p_k the class's share of the node:
  ///
  ///     gain = sum over k of (L_k - p_k W_L)^2 (1 / W_L + 1 / W_R)
  ///
  /// The positions before `first` count towards the right side. The gains are padded with 0 to a whole vector.
  void write_gains(const RunningSums& sums, Index first, float* gains);

 private:
  struct Entry {
    Row row = 0;
    std::int32_t slot = 0;
    std::int32_t weight = 0;
  };

  template <class... Cells>
  void add_entries(Index first_member, Cells... columns);

  const BinnedTable& table_;
  std::span<const std::int32_t> labels_;
  std::vector<std::int32_t> slot_of_class_;  ///< The node's classes are numbered afresh, since deep nodes have few.
  /// For each column and bin, where its line of class weights starts in `weights_`.
  std::vector<Index> line_of_bin_;
  const Index* lines_ = nullptr;  ///< Those of the selected column.
  Index width_ = 0;               ///< The length of a line.
  std::vector<Entry> entry_room_;
  std::span<Entry> entries_;  ///< The node's rows.
  std::vector<float> shares_;
  std::vector<std::int32_t> weights_;
  std::vector<std::int32_t> left_;
};

}  // namespace foldwise::trees
