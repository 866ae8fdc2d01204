#pragma once

#include <foldwise/rows.hpp>

namespace foldwise::statistics {

/// The independent units in a list of rows, in which a row may occur several times. Two entries of the list are in the
/// same cluster if they are the same row, or belong to the same group.
class Clusters {
 public:
  Clusters(const Rows& all, std::span<const Index> positions);
  explicit Clusters(const Rows& all);

  [[nodiscard]] Index count() const { return count_; }
  [[nodiscard]] Index of(Index entry) const { return cluster_of_entry_[entry]; }
  [[nodiscard]] bool are_rows() const { return count_ == std::ssize(cluster_of_entry_); }

  /// The degrees of freedom of a variance estimated from the clusters: G - 1 for G clusters. If every entry is its own
  /// cluster they are infinite, which gives the usual normal interval.
  [[nodiscard]] double degrees() const { return are_rows() ? infinity : static_cast<double>(count_ - 1); }

  /// For each cluster, its entries.
  [[nodiscard]] std::vector<Indices> members() const;

  /// Given one value for each entry, the sum for each cluster.
  [[nodiscard]] std::vector<double> totals(std::span<const double> values) const;

  /// The sandwich variance of a statistic, from each entry's influence on it: G / (G - 1) times the sum of the
  /// squared totals of the G clusters. Undefined for one cluster.
  [[nodiscard]] double variance(std::span<const double> influences) const;

 private:
  Indices cluster_of_entry_;
  Index count_ = 0;
};

}  // namespace foldwise::statistics
