#include "workbook/number_format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// The symbols of a code's first section, without literal text, colours, conditions and locales.
std::string symbols_of(std::string_view code) {
  std::string symbols;
  for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
    if (code[at] == '\\' || code[at] == '_' || code[at] == '*') {
      ++at;
    } else if (code[at] == '"' || code[at] == '[') {
      const std::size_t end = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
      const bool elapsed = code[at] == '[' && end > at + 1 && code.find_first_not_of("hms", at + 1) == end;
      if (elapsed) symbols += code.substr(at, end - at);
      at = end;
    } else {
      symbols += code[at];
    }
  }
  return symbols;
}

std::string clock_text(std::chrono::milliseconds time, bool with_seconds) {
  const std::chrono::hh_mm_ss clock(time);
  std::string text =
      fmt::format("{}{:02}:{:02}", clock.is_negative() ? "-" : "", clock.hours().count(), clock.minutes().count());
  const auto fraction = clock.subseconds().count();
  if (with_seconds || clock.seconds().count() != 0 || fraction != 0)
    text += fmt::format(":{:02}", clock.seconds().count());
  return fraction == 0 ? text : fmt::format("{}.{:03}", text, fraction);
}

std::string date_text(std::chrono::days count, DateSystem system) {
  using namespace std::chrono_literals;
  // Excel counts a 29 February 1900 that did not exist, so the 59 days before it are off by one.
  if (system == DateSystem::from_1900 && count.count() > 0 && count.count() < 60) ++count;
  const std::chrono::sys_days origin = system == DateSystem::from_1904 ? 1904y / 1 / 1 : 1899y / 12 / 30;
  const std::chrono::year_month_day date(origin + count);
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()));
}

}  // namespace

NumberFormat custom_format(std::string_view code) {
  constexpr std::size_t longest_code = 255;
  const std::string symbols = symbols_of(folded_case(code.substr(0, longest_code)));
  const auto has = [&](std::string_view letters) { return symbols.find_first_of(letters) != std::string::npos; };
  if (code.size() <= 20 && code.find_first_not_of('0') == std::string_view::npos)
    return {.digits = static_cast<int>(code.size())};
  // Digit placeholders mean a number, except for the fractions of seconds in ss.00.
  if (has("0#?") && symbols.find("s.0") == std::string::npos) return {};
  // An m is a minute beside hours or seconds, and otherwise a month.
  const bool time = has("hs[");
  return {.date = has("yd") || (has("m") && !time), .time = time, .seconds = has("s"), .elapsed = has("[")};
}

NumberFormat built_in_format(long identifier) {
  const auto within = [&](long first, long last) { return identifier >= first && identifier <= last; };
  const auto among = [&](std::initializer_list<long> some) {
    return std::find(some.begin(), some.end(), identifier) != some.end();
  };
  // Those from 27 to 36 and from 50 on belong to Chinese, Japanese, Korean and Thai.
  if (among({18, 20, 32, 75})) return custom_format("h:mm");
  if (among({19, 21, 33, 45, 47, 76, 78, 80})) return custom_format("h:mm:ss");
  if (among({46, 79})) return custom_format("[h]:mm:ss");
  if (among({22, 77})) return custom_format("yyyy-mm-dd h:mm");
  return {.date = within(14, 17) || within(27, 36) || within(50, 58) || within(71, 81)};
}

std::string formatted(double value, const NumberFormat& format, DateSystem system) {
  constexpr double first_day = -693'593;  // 1 January of the year 1.
  constexpr double last_day = 2'958'466;  // The end of the year 9999.
  if (!format.temporal() || value < first_day || value >= last_day) {
    const bool filled = format.digits > 1 && value >= 0 && value == std::floor(value);
    return filled ? fmt::format("{:0{}}", value, format.digits) : exact_text(value);
  }
  const auto moment =
      std::chrono::round<std::chrono::milliseconds>(std::chrono::duration<double, std::chrono::days::period>(value));
  const auto day = std::chrono::floor<std::chrono::days>(moment);
  if (format.elapsed || (!format.date && day.count() == 0)) return clock_text(moment, format.seconds);
  const std::string date = date_text(day, system);
  return format.time || moment != day ? date + ' ' + clock_text(moment - day, format.seconds) : date;
}

}  // namespace foldwise
