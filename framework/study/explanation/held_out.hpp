// Statistics of subsets of the held-out predictions, with their intervals.
#pragma once

#include <foldwise/host/compare.hpp>

#include "study/problem/problem.hpp"

namespace foldwise {

/// A statistic of the predictions at some positions in TestedRows::rows.
using Statistic = std::function<double(std::span<const Index> positions)>;

/// Rows of the data that were tested. A row may occur several times.
class TestedRows {
 public:
  TestedRows(const Problem& problem, Indices rows);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const Indices& rows() const { return rows_; }
  [[nodiscard]] Rows view() const { return subset_.view(); }
  [[nodiscard]] Index distinct_count(std::span<const Index> positions) const;

  /// The weighted mean of `values`, which has one entry for each position.
  [[nodiscard]] Statistic mean_of(std::vector<double> values) const;
  /// The study's loss of `predictions`, which has one entry for each position. The statistic borrows them.
  [[nodiscard]] Statistic error_of(const Predictions& predictions) const;

  /// The statistic with a block jackknife interval. Each of up to 20 blocks holds whole groups if the data have groups,
  /// or else a stretch of time if they have times, or else rows.
  [[nodiscard]] Measure measure(const Statistic& statistic, std::span<const Index> positions) const;
  /// A proportion, with Wilson's interval.
  [[nodiscard]] Measure measure_share(const Statistic& share, std::span<const Index> positions) const;
  /// An error, with the interval that suits the study's loss.
  [[nodiscard]] Measure measure_error(const Statistic& error, std::span<const Index> positions) const;

 private:
  struct Spread {
    double value;
    double standard_error;
    double quantile;  ///< Of Student's t, for the study's level.
    Index units;
  };

  [[nodiscard]] Spread spread_of(const Statistic& statistic, std::span<const Index> positions) const;

  const Problem& problem_;
  Indices rows_;
  RowSubset subset_;
};

}  // namespace foldwise
