#include "read/dates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <string>

#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

constexpr std::string_view numerals = "0123456789";
constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";

std::string_view take_run(std::string_view& text, std::string_view alphabet) {
  const std::string_view run = text.substr(0, text.find_first_not_of(alphabet));
  text.remove_prefix(run.size());
  return run;
}

/// One of a date's two or three parts.
struct Part {
  int value = 0;
  std::size_t digit_count = 0;  ///< 0 for the name of a month.
};

std::optional<Part> take_part(std::string_view& text) {
  static constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                           "may",       "june",     "july",     "august",
                                                           "september", "october",  "november", "december"};
  if (const std::string_view run = take_run(text, numerals); !run.empty()) {
    return run.size() > 4 || run.size() == 3 ? std::nullopt
                                             : std::optional(Part{std::stoi(std::string(run)), run.size()});
  }
  const std::string_view word = take_run(text, letters);
  const auto* month =
      std::find_if(months.begin(), months.end(), [&](std::string_view name) { return name.starts_with(word); });
  if (word.size() < 3 || month == months.end()) return std::nullopt;
  return Part{static_cast<int>(month - months.begin()) + 1, 0};
}

/// Takes h:m or h:m:s, and gives seconds.
std::optional<double> take_clock(std::string_view& text) {
  const std::vector<std::string> parts = split_at(take_run(text, "0123456789:."), ':');
  if (parts.size() < 2 || parts.size() > 3) return std::nullopt;
  double seconds = 0;
  for (std::size_t index = 0; index < 3; ++index) {
    const std::optional<double> part = index < parts.size() ? parse_number(parts[index]) : 0;
    if (!part || *part >= (index == 0 ? 25 : 61)) return std::nullopt;
    seconds = seconds * 60 + *part;
  }
  return seconds;
}

struct TimeOfDay {
  double seconds = 0;  ///< From midnight UTC.
  double offset = 0;
};

/// All of `text` must be used.
std::optional<TimeOfDay> time_of_day(std::string_view text) {
  if (text.empty()) return TimeOfDay{};
  if (take_run(text, "t, ").empty()) return std::nullopt;
  std::optional<double> seconds = take_clock(text);
  if (!seconds) return std::nullopt;
  text = trim(text);
  if (text.starts_with("am") || text.starts_with("pm")) {
    constexpr double noon = 12 * 3600;
    *seconds += (text[0] == 'p' ? noon : 0) - (*seconds >= noon ? noon : 0);
    text = trim(text.substr(2));
  }
  if (text.empty() || text == "z" || text == "utc" || text == "gmt") return TimeOfDay{*seconds};

  std::string offset(text.substr(1));
  std::erase(offset, ':');
  if ((text[0] != '+' && text[0] != '-') || (offset.size() != 2 && offset.size() != 4) ||
      offset.find_first_not_of(numerals) != std::string::npos) {
    return std::nullopt;
  }
  const int minutes = std::stoi(offset.substr(0, 2)) * 60 + (offset.size() == 4 ? std::stoi(offset.substr(2)) : 0);
  const double ahead = (text[0] == '+' ? 60.0 : -60.0) * minutes;
  return TimeOfDay{*seconds - ahead, ahead};
}

std::optional<double> moment(Part year, Part month, Part day, double seconds, int first_year = usual_first_year) {
  if ((year.digit_count != 2 && year.digit_count != 4) || day.digit_count == 0 || day.value > 31 || month.value > 12)
    return std::nullopt;
  const int full_year = year.digit_count == 4 ? year.value : first_year + (year.value + 100 - first_year % 100) % 100;
  const auto date = std::chrono::year(full_year) / month.value / day.value;
  if (!date.ok()) return std::nullopt;
  return static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) * 86'400 + seconds;
}

DateReadings certain(std::optional<double> seconds, double offset = 0) {
  return {.day_first = seconds, .month_first = seconds, .year_first = seconds, .offset = offset};
}

/// 20240131, with any time of day.
DateReadings read_compact(std::string_view text) {
  const auto part = [&](std::size_t start, std::size_t size) {
    return Part{std::stoi(std::string(text.substr(start, size))), size};
  };
  const std::optional<TimeOfDay> time = time_of_day(text.substr(8));
  return time ? certain(moment(part(0, 4), part(4, 2), part(6, 2), time->seconds), time->offset) : DateReadings{};
}

}  // namespace

DateReadings read_date(std::string_view text, int first_year) {
  if (text.size() < 6 || text.size() > 48) return {};
  const std::string lower = folded_case(text);
  if (std::min(lower.find_first_not_of(numerals), lower.size()) == 8) return read_compact(lower);
  std::string_view rest = lower;
  const std::optional<Part> first = take_part(rest);
  const std::string_view separator = take_run(rest, "-/., ");
  if (first && first->digit_count == 4 && rest.size() == 2 && rest[0] == 'q' && rest[1] >= '1' && rest[1] <= '4') {
    return certain(moment(*first, {3 * (rest[1] - '1') + 1, 1}, {1, 1}, 0));
  }
  const std::optional<Part> second = take_part(rest);
  if (!first || !second || separator.empty()) return {};
  if (rest.empty()) {
    if (separator == "." || (first->digit_count != 0 && separator == " ")) return {};
    if (first->digit_count == 4) return certain(moment(*first, *second, {1, 1}, 0));
    return second->digit_count == 4 ? certain(moment(*second, *first, {1, 1}, 0)) : DateReadings{};
  }

  const std::string_view next_separator = take_run(rest, "-/., ");
  const std::optional<Part> third = take_part(rest);
  const std::optional<TimeOfDay> time = time_of_day(rest);
  if (!third || !time) return {};
  if (first->digit_count != 0 && second->digit_count != 0 && (separator != next_separator || separator == " "))
    return {};
  const auto reading = [&](Part year, Part month, Part day) {
    return moment(year, month, day, time->seconds, first_year);
  };
  if (first->digit_count == 4) return certain(reading(*first, *second, *third), time->offset);

  DateReadings date{reading(*third, *second, *first), reading(*third, *first, *second),
                    reading(*first, *second, *third)};
  if (first->digit_count == 0) date = certain(date.month_first);
  if (second->digit_count == 0) date.month_first = date.day_first;
  date.offset = time->offset;
  date.dotted = separator == ".";
  date.named_month = first->digit_count == 0 || second->digit_count == 0;
  date.short_year = third->digit_count != 4;
  if (date.named_month && !date.short_year) date.year_first = date.day_first;
  return date;
}

std::string date_text(double seconds) {
  const std::chrono::sys_seconds time{std::chrono::seconds(std::llround(std::floor(seconds)))};
  const auto midnight = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date(midnight);
  const std::chrono::hh_mm_ss clock(time - midnight);
  std::string day = fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                                static_cast<unsigned>(date.day()));
  if (time == midnight) return day;
  return fmt::format("{}T{:02}:{:02}:{:02}", day, clock.hours().count(), clock.minutes().count(),
                     clock.seconds().count());
}

}  // namespace foldwise
