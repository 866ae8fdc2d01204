// A column of dates whose form is detected, and the order of their parts.
#pragma once

#include "read/dates.hpp"
#include "read/table.hpp"

namespace foldwise {

/// What dates are read for.
enum class DateUse {
  order,     ///< Of the rows. Two readings that agree on it are as good as each other.
  calendar,  ///< The day and the hour themselves matter, by the clock that was written.
};

/// One of the orders that a date's parts can have.
struct PartOrder {
  std::string_view name;
  std::string_view first_part;
  std::optional<double> DateReadings::*reading;
};

/// A column of words, each read as a date in every order. Its functions throw InvalidInput.
class DateColumn {
 public:
  DateColumn(const Table& table, Index column, ColumnWords words, int first_year, DateUse use);

  /// The order that `typed` names, or else the one that the dates show.
  [[nodiscard]] PartOrder settle_order(const std::string& typed) const;
  /// Throws InvalidInput if the dates could as well have the year first, as 23-01-15 can.
  void require_year_last(const PartOrder& order) const;
  /// Seconds since 1970, one a row.
  [[nodiscard]] std::vector<double> times(const PartOrder& order) const;

  /// Whether the text of some date does not tell the order of its parts, as 2024-01-31 does.
  [[nodiscard]] bool needs_order() const;
  [[nodiscard]] bool has_short_year() const;

 private:
  /// The place and text of the first cell that passes `test`, or nothing.
  template <class Test>
  [[nodiscard]] std::string first_cell(const Test& test) const;
  [[nodiscard]] std::string first_against(const PartOrder& order) const;
  void require_dates() const;
  void require_no_rival(const PartOrder& chosen, const PartOrder& rival) const;

  const Table& table_;
  Index column_;
  DateUse use_;
  std::vector<double> codes_;
  std::vector<DateReadings> dates_;
};

/// The earliest year that two digits stand for, given ReadOptions::first_year. Throws InvalidInput.
int first_year_of(int option);

/// Throws InvalidInput if `times`, whose years had two digits, leave their century in doubt.
void require_clear_century(const Table& table, Index column, std::span<const double> times);

/// Throws InvalidInput if a pattern that the user typed has a common mistake.
void require_sound_pattern(const std::string& pattern);

/// Throws InvalidInput: that cell does not fit the pattern.
[[noreturn]] void refuse_date(const Table& table, Index row, Index column, const std::string& pattern);

}  // namespace foldwise
