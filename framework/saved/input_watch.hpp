// Notices when new rows are unlike the training rows. docs/predictions.md gives the rules.
#pragma once

#include "saved/expectations.hpp"

namespace foldwise {

/// Follows a stream of rows with a few numbers for each feature. Levels and their gaps are the matchers' concern.
class InputWatch {
 public:
  /// It borrows both.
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

  /// What the rows so far hold in one feature.
  struct Seen {
    Index gaps = 0;
    Index far = 0;
    Cell highest{};  ///< This and the next: among the far ones.
    Cell lowest{};
    Index nonzero = 0;
    Index above_typical = 0;  ///< In size.
    double magnitudes = 0;
    double sum = 0;
    double first = 0;  ///< In the first row.
    Cell last{};       ///< The last that is neither 0 nor missing.
  };

  void add(Index feature, double value);

  /// Whether the feature's value in the first or the last row is the sum of the others.
  [[nodiscard]] bool is_total(Index feature, Index row) const;
  /// The first or the last row, or -1.
  [[nodiscard]] Index row_of_totals() const;

  /// Each of these gives a clause, or nothing.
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
