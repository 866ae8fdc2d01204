#include "tree_search.hpp"

#include <algorithm>

namespace foldwise::knn {
namespace {

constexpr Index leaf_size = 24;

}  // namespace

TreeSearch::TreeSearch(const Matrix& features, const Context& context) : order_(first_indices(features.rows)) {
  grow(features, 0, features.rows, context);
  points_.resize(features.rows, features.columns);
  for (Index place = 0; place < features.rows; ++place) points_.row(place) = as_eigen(features).row(order_[place]);
}

Indices TreeSearch::nearest(const Matrix& queries, Index k, const Context& context) const {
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

void TreeSearch::grow(const Matrix& features, Index begin, Index end, const Context& context) {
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
  std::nth_element(first + begin, first + middle, first + end,
                   [&](Index a, Index b) { return std::pair(features(a, axis), a) < std::pair(features(b, axis), b); });
  grow(features, begin, middle, context);
  nodes_[node].second_child = std::ssize(nodes_);
  grow(features, middle, end, context);
}

/// A lower bound on the node's rows, in the order of Neighbour: the distance to its bounding box, and its earliest
/// row. Rounding is monotonic, so the bound holds exactly in floating point too.
Neighbour TreeSearch::best_possible(Index node, Walk& walk) const {
  const Index columns = points_.cols();
  for (Index column = 0; column < columns; ++column) {
    const Index side = node * columns + column;
    walk.closest_point[column] = std::min(std::max(walk.query[column], lows_[side]), highs_[side]);
  }
  return {squared_distance(walk.query, walk.closest_point), nodes_[node].earliest_row};
}

void TreeSearch::visit(Index node, Walk& walk) const {
  if (nodes_[node].second_child == 0) return scan(nodes_[node], walk);
  std::pair near(best_possible(node + 1, walk), node + 1);
  std::pair far(best_possible(nodes_[node].second_child, walk), nodes_[node].second_child);
  if (far.first < near.first) std::swap(near, far);
  if (near.first < walk.best.back()) visit(near.second, walk);
  if (far.first < walk.best.back()) visit(far.second, walk);
}

void TreeSearch::scan(const Node& leaf, Walk& walk) const {
  for (Index place = leaf.begin; place < leaf.end; ++place) {
    const Neighbour found{squared_distance(walk.query, as_matrix(points_).row(place)), order_[place]};
    if (!(found < walk.best.back())) continue;
    Index rank = std::ssize(walk.best) - 1;
    for (; rank > 0 && found < walk.best[rank - 1]; --rank) walk.best[rank] = walk.best[rank - 1];
    walk.best[rank] = found;
  }
}

}  // namespace foldwise::knn
