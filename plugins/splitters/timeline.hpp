#pragma once

#include <foldwise/split.hpp>

#include "units.hpp"

namespace foldwise::splitters {

/// The rows in time order, or in file order if they have no times. A step is one distinct time.
class Timeline {
 public:
  explicit Timeline(const Rows& rows);

  [[nodiscard]] Index step_count() const { return std::ssize(rows_before_); }

  /// The step from `lowest` to `highest` that has closest to `row_count` rows before it.
  [[nodiscard]] Index step_after(Index row_count, Index lowest, Index highest) const;

  /// Tests on the steps in [first, end). Trains on the earlier steps, except for the last `gap` of them and for the
  /// rows of any group that is tested. Throws InvalidInput if that leaves no training rows.
  [[nodiscard]] Split split(Index first, Index end, Index gap) const;

 private:
  Units units_;
  Indices step_of_row_;
  Indices rows_before_;
};

}  // namespace foldwise::splitters
