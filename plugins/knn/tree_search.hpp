#pragma once

#include <foldwise/eigen.hpp>

#include "search.hpp"

namespace foldwise::knn {

/// A k-d tree in double precision: each node halves its rows along the longest side of their bounding box.
class TreeSearch final : public Search {
 public:
  TreeSearch(const Matrix& features, const Context& context);
  [[nodiscard]] Indices nearest(const Matrix& queries, Index k, const Context& context) const override;

 private:
  /// Holds order_[begin .. end). Its first child, if it has any, is the next node.
  struct Node {
    Index begin = 0;
    Index end = 0;
    Index earliest_row = 0;
    Index second_child = 0;
  };

  /// The state of the search for one query.
  struct Walk {
    std::span<const double> query{};
    std::vector<Neighbour> best{};  ///< The k nearest so far, the nearest first.
    std::vector<double> closest_point{};
  };

  void grow(const Matrix& features, Index begin, Index end, const Context& context);
  [[nodiscard]] Neighbour best_possible(Index node, Walk& walk) const;
  void visit(Index node, Walk& walk) const;
  void scan(const Node& leaf, Walk& walk) const;

  Indices order_;
  RowMajorMatrix points_;  ///< The rows, in that order.
  std::vector<Node> nodes_;
  std::vector<double> lows_;  ///< The corners of each node's box.
  std::vector<double> highs_;
};

}  // namespace foldwise::knn
