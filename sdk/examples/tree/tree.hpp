#pragma once

#include <algorithm>
#include <foldwise/plugin.hpp>

namespace example {

using namespace foldwise;

/// A binary tree, stored node by node with the root first. Every node has a value, so that the tree can be read to any
/// depth: one growth then serves a whole search over depths.
struct Tree {
  Index width = 1;  ///< Values a node: the mean target, or each class's share.
  Indices columns{};
  std::vector<double> thresholds{};
  Indices lefts{};  ///< The left child, whose sibling follows it; 0 in a leaf.
  std::vector<double> values{};

  void predict(const Matrix& features, Index depth, const PredictionBuffers& out) const {
    for (Index row = 0; row < features.rows; ++row) {
      Index node = 0;
      for (Index level = 0; level < depth && lefts[node] != 0; ++level)
        node = lefts[node] + (features(row, columns[node]) <= thresholds[node] ? 0 : 1);
      const auto value = values.begin() + node * width;
      out.values[row] =
          out.class_count == 0 ? *value : static_cast<double>(std::max_element(value, value + width) - value);
      if (!out.probabilities.empty()) std::copy_n(value, width, out.probabilities.begin() + row * width);
    }
  }

  void save(ByteWriter& state) const {
    state.write(columns);
    state.write(thresholds);
    state.write(lefts);
    state.write(values);
  }

  static Tree load(const SavedState& saved) {
    ByteReader state(saved.bytes);
    Tree tree{std::max<Index>(saved.class_count, 1), state.read_vector<Index>(), state.read_vector<double>(),
              state.read_vector<Index>(), state.read_vector<double>()};
    const Index nodes = std::ssize(tree.lefts);
    ByteReader::require(nodes > 0 && std::ssize(tree.columns) == nodes && std::ssize(tree.thresholds) == nodes &&
                        std::ssize(tree.values) == nodes * tree.width);
    for (Index node = 0; node < nodes; ++node) {
      const Index left = tree.lefts[node];
      ByteReader::require(left == 0 || (left > node && left < nodes - 1 && tree.columns[node] >= 0 &&
                                        tree.columns[node] < saved.column_count));
    }
    return tree;
  }
};

}  // namespace example
