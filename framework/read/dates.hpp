#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace foldwise {

/// Unless the user says otherwise, two digits stand for 1969 to 2068, as in POSIX.
inline constexpr int usual_first_year = 1969;

/// A date as seconds since 1970, under each order of its parts. The three are equal if the text is unambiguous. One is
/// empty if that order gives no valid date.
struct DateReadings {
  std::optional<double> day_first{};
  std::optional<double> month_first{};
  std::optional<double> year_first{};
  bool dotted = false;       ///< As in 01.02.2024, which by convention has the day first.
  bool named_month = false;  ///< As in 01 Feb 24, which by convention has the year last.
  bool short_year = false;   ///< The year has two digits.
  double offset = 0;         ///< The seconds by which the written time is ahead of UTC.

  /// Whether it looks like a date. A year-first reading alone does not count, or codes such as 45-10-12 would pass.
  [[nodiscard]] bool any() const { return day_first || month_first; }
};

/// Knows 2024-01-31, 20240131, 2024-01, 01/2024, 2024Q1, 31/01/2024, 1/31/24, 31.01.2024, 31 Jan 2024 and January 31,
/// 2024, each with an optional time of day and offset.
DateReadings read_date(std::string_view text, int first_year = usual_first_year);

/// "2024-01-31", or "2024-01-31T14:30:00" if it is not midnight. The time is in UTC, and is cut to whole seconds.
std::string date_text(double seconds);

}  // namespace foldwise
