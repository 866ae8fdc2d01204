#pragma once

#include "tree.hpp"

namespace example {

/// Grows a tree greedily. Gini impurity is the squared error of the classes' indicators, so one rule serves classes and
/// numbers: take the cut that maximizes the sum, over both sides, of |weighted sum of targets|^2 / weight.
class Growth {
 public:
  Growth(const TrainingSet& training, Index least_leaf, const Context& context)
      : features_(training.features),
        rows_(training.rows),
        least_leaf_(least_leaf),
        context_(context),
        tree_{std::max<Index>(rows_.class_count(), 1)} {}

  Tree grow(Index depth) && {
    Indices rows = first_indices(features_.rows);
    grow(add_node(rows), rows, depth);
    return std::move(tree_);
  }

 private:
  struct Sums {
    std::vector<double> targets;
    double weight = 0;

    [[nodiscard]] double merit() const {
      return std::inner_product(targets.begin(), targets.end(), targets.begin(), 0.0) / weight;
    }
  };

  struct Cut {
    double merit = 0;
    Index column = -1;
    double threshold = 0;
  };

  /// Numbers are taken about `origin`, so that a large offset costs no digits.
  void add(Sums& sums, Index row, double sign, double origin) const {
    const double weight = sign * rows_.weight(row);
    sums.weight += weight;
    if (rows_.class_count() == 0) {
      sums.targets[0] += weight * (rows_.targets[row] - origin);
    } else {
      sums.targets[rows_.label(row)] += weight;
    }
  }

  [[nodiscard]] Sums sums_of(std::span<const Index> rows, double origin) const {
    Sums sums{std::vector<double>(tree_.width)};
    for (const Index row : rows) add(sums, row, 1, origin);
    return sums;
  }

  Index add_node(std::span<const Index> rows) {
    const Sums sums = sums_of(rows, 0);
    for (const double sum : sums.targets) tree_.values.push_back(sum / sums.weight);
    tree_.columns.push_back(0);
    tree_.thresholds.push_back(0);
    tree_.lefts.push_back(0);
    return std::ssize(tree_.lefts) - 1;
  }

  [[nodiscard]] Cut best_cut(std::span<const Index> rows) const {
    const double origin = rows_.targets[rows[0]];
    const Sums all = sums_of(rows, origin);
    Cut best{all.merit() * (1 + 1e-12)};
    std::vector<std::pair<double, Index>> sorted(rows.size());
    for (Index column = 0; column < features_.columns; ++column) {
      context_.throw_if_cancelled();
      std::transform(rows.begin(), rows.end(), sorted.begin(),
                     [&](Index row) { return std::pair(features_(row, column), row); });
      std::sort(sorted.begin(), sorted.end());
      Sums left = sums_of({}, origin);
      Sums right = all;
      for (Index count = 1; count + least_leaf_ <= std::ssize(rows); ++count) {
        const auto [value, row] = sorted[count - 1];
        add(left, row, 1, origin);
        add(right, row, -1, origin);
        const double threshold = (value + sorted[count].first) / 2;
        if (count < least_leaf_ || !(threshold < sorted[count].first)) continue;
        if (const double merit = left.merit() + right.merit(); merit > best.merit) best = {merit, column, threshold};
      }
    }
    return best;
  }

  void grow(Index node, std::span<Index> rows, Index depth) {
    const Cut cut = depth > 0 ? best_cut(rows) : Cut{};
    if (cut.column < 0) return;
    const auto middle = std::stable_partition(rows.begin(), rows.end(),
                                              [&](Index row) { return features_(row, cut.column) <= cut.threshold; });
    const std::span<Index> left = rows.first(middle - rows.begin());
    const std::span<Index> right = rows.subspan(left.size());
    const Index child = add_node(left);
    add_node(right);
    tree_.columns[node] = cut.column;
    tree_.thresholds[node] = cut.threshold;
    tree_.lefts[node] = child;
    grow(child, left, depth - 1);
    grow(child + 1, right, depth - 1);
  }

  Matrix features_;
  Rows rows_;
  Index least_leaf_;
  Context context_;
  Tree tree_;
};

}  // namespace example
