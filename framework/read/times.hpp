#pragma once

#include <foldwise/host/dataset.hpp>

#include "read/table.hpp"

namespace foldwise {

/// Numbers that rise with time, one a row; NaN where it is missing.
struct Times {
  std::vector<double> values;
  bool are_dates;              ///< They are seconds since 1970.
  std::string proven_order{};  ///< As DateColumn::proven_order gives it.

  /// One of the values, formatted for a message.
  [[nodiscard]] std::string text(double value) const;
};

/// Reads a column of numbers or dates, which needs its written cells. Throws InvalidInput if a cell is no time, or if
/// the order of the rows would be a guess. `inherited_order` is the Times::proven_order of the training file.
Times read_times(const Table& table, Index column, const ReadOptions& options, std::string_view inherited_order = {});

}  // namespace foldwise
