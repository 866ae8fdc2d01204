// Detects whether a column of dates has the day, the month or the year first.
#pragma once

#include "read/dates.hpp"
#include "read/table.hpp"

namespace foldwise {

/// What dates are read for.
enum class DateUse {
  order,     ///< Only to sort the rows. Two readings that give the same order are equally good.
  calendar,  ///< As features: the day and the hour matter, in local time as written.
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

  /// The order that `given` names, or else the one that the dates show. Where they allow both the day and the month
  /// first, `inherited` decides, which is the proven_order of another file.
  [[nodiscard]] PartOrder settle_order(const std::string& given, std::string_view inherited = {}) const;
  /// "dmy" or "mdy" if a date such as 31.01.2024 rules out the other. Otherwise it is empty.
  [[nodiscard]] std::string_view proven_order() const;
  /// Throws InvalidInput if the dates could equally have the year first, as 23-01-15 could.
  void require_year_last(const PartOrder& order) const;
  /// Seconds since 1970, one a row.
  [[nodiscard]] std::vector<double> times(const PartOrder& order) const;

  /// Whether some date depends on the order of its parts, as 01/02/2024 does and 2024-01-31 does not.
  [[nodiscard]] bool needs_order() const;
  [[nodiscard]] bool has_short_year() const;

 private:
  /// The place and text of the first cell that passes `test`, for a message. Empty if none does.
  template <class Test>
  [[nodiscard]] std::string first_cell(const Test& test) const;
  /// The same for the first cell that is not a valid date in that order.
  [[nodiscard]] std::string first_against(const PartOrder& order) const;
  void require_dates() const;
  void require_no_rival(const PartOrder& chosen, const PartOrder& rival) const;

  const Table& table_;
  Index column_;
  DateUse use_;
  std::vector<double> codes_;
  std::vector<DateReadings> dates_;
};

/// The earliest year that two digits stand for. `option` is ReadOptions::first_year, which is 0 if it was not given.
/// Throws InvalidInput.
int first_year_of(int option);

/// Throws InvalidInput if `times`, which were read from two-digit years, leave the century ambiguous.
void require_clear_century(const Table& table, Index column, std::span<const double> times);

/// Throws InvalidInput if a pattern that the user typed has a common mistake.
void require_sound_pattern(const std::string& pattern);

/// Throws InvalidInput: that cell does not fit the pattern.
[[noreturn]] void refuse_date(const Table& table, Index row, Index column, const std::string& pattern);

}  // namespace foldwise
