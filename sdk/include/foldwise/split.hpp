#pragma once

#include <foldwise/rows.hpp>
#include <optional>
#include <vector>

namespace foldwise {

/// Positions among the rows that were split.
struct Split {
  Indices test{};
  /// May repeat rows. If absent, every row that is not tested, which keeps leave-one-out linear in size.
  std::optional<Indices> training{};
  Index tag = 0;            ///< A splitter numbers its repeats here; in a plan it means what the planner likes.
  bool stratified = false;  ///< The class shares were held fixed.
  bool auxiliary = false;   ///< Serves an estimator's formula; its error is not reported.

  [[nodiscard]] Index training_count(Index row_count) const {
    return training ? std::ssize(*training) : row_count - std::ssize(test);
  }

  [[nodiscard]] Indices training_rows(Index row_count) const {
    if (training) return *training;
    std::vector<char> tested(row_count);
    for (const Index row : test) tested[row] = 1;
    Indices rest;
    rest.reserve(training_count(row_count));
    for (Index row = 0; row < row_count; ++row) {
      if (tested[row] == 0) rest.push_back(row);
    }
    return rest;
  }

  bool operator==(const Split&) const = default;
};

using Splits = std::vector<Split>;

}  // namespace foldwise
