// Held-out predictions, and intervals for what is worked out from some of them.
#pragma once

#include <foldwise/host/compare.hpp>

#include "study/problem/problem.hpp"

namespace foldwise {

/// Any number that is worked out from the predictions at some positions.
using Statistic = std::function<double(std::span<const Index> positions)>;

/// Rows of the data that were tested. A row may occur several times.
class TestedRows {
 public:
  TestedRows(const Problem& problem, Indices rows);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const Indices& rows() const { return rows_; }
  [[nodiscard]] Rows view() const { return subset_.view(); }
  [[nodiscard]] Index distinct_count(std::span<const Index> positions) const;

  /// The weighted mean of one value a position.
  [[nodiscard]] Statistic mean_of(std::vector<double> values) const;
  /// The study's loss of one prediction a position. It borrows them.
  [[nodiscard]] Statistic error_of(const Predictions& predictions) const;

  /// With a jackknife interval. What is left out at a time is a block of whole groups, of a stretch of time, or of
  /// rows.
  [[nodiscard]] Measure measure(const Statistic& statistic, std::span<const Index> positions) const;
  /// The same with Wilson's interval, for a share.
  [[nodiscard]] Measure measure_share(const Statistic& share, std::span<const Index> positions) const;
  /// The same with the interval that suits the study's loss.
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
