#pragma once

#include <algorithm>

#include "search.hpp"

namespace foldwise::knn {

/// A k-d tree in double precision: each node halves its rows along the longest side of their bounding box.
class TreeSearch final : public Search {
 public:
  TreeSearch(const Matrix& features, const Context& context) : order_(first_indices(features.rows)) {
    grow(features, 0, features.rows, context);
    points_.resize(features.rows, features.columns);
    for (Index place = 0; place < features.rows; ++place) points_.row(place) = as_eigen(features).row(order_[place]);
  }

  [[nodiscard]] Indices nearest(const Matrix& queries, Index k, const Context& context) const override {
    Indices rows;
    rows.reserve(queries.rows * k);
    Walk walk{.closest_point = std::vector<double>(queries.columns)};
    for (Index query = 0; query < queries.rows; ++query) {
      context.throw_if_cancelled();
      walk.query = queries.row(query);
      walk.best.assign(k, {infinity, points_.rows()});
      visit(0, walk);
      for (const Neighbour& neighbour : walk.best) rows.push_back(neighbour.row);
    }
    return rows;
  }

 private:
  static constexpr Index leaf_size = 24;

  /// Holds order_[begin .. end). Its first child, if it has any, is the next node.
  struct Node {
    Index begin = 0;
    Index end = 0;
    Index earliest_row = 0;
    Index second_child = 0;
  };

  struct Walk {
    std::span<const double> query{};
    std::vector<Neighbour> best{};  ///< In order.
    std::vector<double> closest_point{};
  };

  void grow(const Matrix& features, Index begin, Index end, const Context& context) {
    context.throw_if_cancelled();
    const Index node = std::ssize(nodes_);
    const auto first = order_.begin();
    nodes_.push_back({begin, end, *std::min_element(first + begin, first + end)});
    Eigen::VectorXd low = as_eigen(features.row(order_[begin]));
    Eigen::VectorXd high = low;
    for (Index place = begin + 1; place < end; ++place) {
      low = low.cwiseMin(as_eigen(features.row(order_[place])));
      high = high.cwiseMax(as_eigen(features.row(order_[place])));
    }
    lows_.insert(lows_.end(), low.begin(), low.end());
    highs_.insert(highs_.end(), high.begin(), high.end());
    if (end - begin <= leaf_size || features.columns == 0) return;

    Index axis = 0;
    (high - low).maxCoeff(&axis);
    const Index middle = (begin + end) / 2;
    std::nth_element(first + begin, first + middle, first + end, [&](Index a, Index b) {
      return std::pair(features(a, axis), a) < std::pair(features(b, axis), b);
    });
    grow(features, begin, middle, context);
    nodes_[node].second_child = std::ssize(nodes_);
    grow(features, middle, end, context);
  }

  /// No row of the node comes before this one. Rounding is monotonic, so that holds exactly.
  [[nodiscard]] Neighbour best_possible(Index node, Walk& walk) const {
    const Index columns = points_.cols();
    for (Index column = 0; column < columns; ++column) {
      const Index side = node * columns + column;
      walk.closest_point[column] = std::min(std::max(walk.query[column], lows_[side]), highs_[side]);
    }
    return {squared_distance(walk.query, walk.closest_point), nodes_[node].earliest_row};
  }

  void visit(Index node, Walk& walk) const {
    if (nodes_[node].second_child == 0) return scan(nodes_[node], walk);
    std::pair near(best_possible(node + 1, walk), node + 1);
    std::pair far(best_possible(nodes_[node].second_child, walk), nodes_[node].second_child);
    if (far.first < near.first) std::swap(near, far);
    if (near.first < walk.best.back()) visit(near.second, walk);
    if (far.first < walk.best.back()) visit(far.second, walk);
  }

  void scan(const Node& leaf, Walk& walk) const {
    for (Index place = leaf.begin; place < leaf.end; ++place) {
      const Neighbour found{squared_distance(walk.query, as_matrix(points_).row(place)), order_[place]};
      if (!(found < walk.best.back())) continue;
      Index rank = std::ssize(walk.best) - 1;
      for (; rank > 0 && found < walk.best[rank - 1]; --rank) walk.best[rank] = walk.best[rank - 1];
      walk.best[rank] = found;
    }
  }

  Indices order_;
  RowMajorMatrix points_;  ///< The rows, in that order.
  std::vector<Node> nodes_;
  std::vector<double> lows_;  ///< The corners of each node's box.
  std::vector<double> highs_;
};

}  // namespace foldwise::knn
