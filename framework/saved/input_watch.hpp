// Notices when new rows are unlike the training rows. docs/predictions.md gives the rules.
#pragma once

#include "saved/expectations.hpp"

namespace foldwise {

/// Keeps a few running statistics for each feature of a stream of rows. New levels and gaps in categories that never
/// had any are reported by FeatureMatcher and MatrixMatcher.
class InputWatch {
 public:
  /// Borrows both arguments.
  InputWatch(const ModelFile& file, std::span<const Expectation> expectations)
      : file_(file), expectations_(expectations), seen_(expectations.size()) {}

  void add(const FeatureStore& rows);

  /// Appends at most one warning for each feature, and one for a row of totals.
  void report(std::vector<std::string>& warnings) const;

 private:
  struct Cell {
    Index row = -1;
    double value = 0;
  };

  /// The running statistics of one feature.
  struct Seen {
    Index gaps = 0;
    Index far = 0;   ///< How many values lay outside Expectation::near.
    Cell highest{};  ///< The highest far value.
    Cell lowest{};   ///< The lowest far value.
    Index nonzero = 0;
    Index above_typical = 0;  ///< How many exceeded Expectation::typical_size in absolute value.
    double magnitudes = 0;    ///< The sum of magnitude_of over the nonzero values.
    double sum = 0;
    double first = 0;  ///< The value in the first row.
    Cell last{};       ///< The last value that is neither 0 nor missing.
  };

  void add(Index feature, double value);

  /// Whether the feature's value in the first or the last row is the sum of the others.
  [[nodiscard]] bool is_total(Index feature, Index row) const;
  /// The first or the last row if it holds the sums of the others, and otherwise -1.
  [[nodiscard]] Index row_of_totals() const;

  /// Each returns a clause for the feature's warning, or "" if all is well. `totals` is the row_of_totals.
  [[nodiscard]] std::string odd_gaps(Index feature) const;
  [[nodiscard]] std::string odd_size(Index feature) const;
  [[nodiscard]] std::string odd_values(Index feature, Index totals) const;

  [[nodiscard]] bool has_many_far(Index feature) const;
  [[nodiscard]] bool is_wild(Index feature, double value) const;

  const ModelFile& file_;
  std::span<const Expectation> expectations_;
  std::vector<Seen> seen_;
  Index rows_ = 0;
};

}  // namespace foldwise
