#pragma once

#include <optional>
#include <string_view>

namespace foldwise {

/// Seconds since 1970, with the day before the month and with the month before the day. The two are equal where the
/// text leaves no doubt, and one is missing where it would be no date.
struct DateReadings {
  std::optional<double> day_first;
  std::optional<double> month_first;
  bool dotted = false;  ///< By custom such a date has its day first.

  [[nodiscard]] bool any() const { return day_first || month_first; }
};

/// Knows 2024-01-31, 2024-01, 01/2024, 2024Q1, 31/01/2024, 1/31/24, 31.01.2024, 31 Jan 2024 and January 31, 2024, each
/// with an optional time of day and offset.
DateReadings read_date(std::string_view text);

}  // namespace foldwise
