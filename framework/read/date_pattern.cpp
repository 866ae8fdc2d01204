#include "read/date_pattern.hpp"

#include <unicode/gregocal.h>

#include <algorithm>
#include <cmath>
#include <foldwise/errors.hpp>

#include "read/dates.hpp"
#include "read/limits.hpp"

namespace foldwise {
namespace {

/// The pattern without its literal text, which is in single quotes.
std::string field_letters(const std::string& pattern) {
  std::string fields;
  bool quoted = false;
  for (const char letter : pattern) {
    if (letter == '\'') quoted = !quoted;
    if (!quoted) fields += letter;
  }
  return fields;
}

}  // namespace

DatePattern::DatePattern(const std::string& pattern, int first_year)
    : year_letters_(std::ranges::count(field_letters(pattern), 'y')),
      has_zone_(field_letters(pattern).find_first_of("zZOvVXx") != std::string::npos) {
  UErrorCode status = U_ZERO_ERROR;
  format_ =
      std::make_unique<icu::SimpleDateFormat>(icu::UnicodeString::fromUTF8(pattern), icu::Locale::getUS(), status);
  // Use the proleptic Gregorian calendar, as ISO 8601 does.
  icu::GregorianCalendar calendar(*icu::TimeZone::getGMT(), icu::Locale::getUK(), status);
  calendar.setGregorianChange(U_DATE_MIN, status);
  calendar.clear();
  calendar.set(first_year, UCAL_JANUARY, 1);
  format_->setCalendar(calendar);
  format_->set2DigitYearStart(calendar.getTime(status), status);
  format_->setLenient(0);
  if (U_FAILURE(status) != 0) throw Failure(std::string("ICU cannot read dates: ") + u_errorName(status));
}

std::optional<double> DatePattern::read(const std::string& text) const {
  const icu::UnicodeString unicode = icu::UnicodeString::fromUTF8(text);
  icu::ParsePosition position;
  const double seconds = format_->parse(unicode, position) / 1000;
  // ICU accepts a year of any length, so it would read 1.202 (1.2020 without its last zero) as the year 202.
  constexpr double year_1000 = -30'610'224'000;
  if (position.getIndex() != unicode.length() || seconds < year_1000 || seconds >= limits::date_seconds)
    return std::nullopt;

  // ICU truncates to milliseconds, which would make distinct times equal. read_date keeps the finer digits.
  const double finer = read_date(text).day_first.value_or(seconds);
  return std::abs(finer - seconds) < 1e-3 ? finer : seconds;
}

std::optional<double> DatePattern::read_clock(const std::string& text) const {
  const std::optional<double> seconds = read(text);
  if (!seconds || !has_zone_) return seconds;
  const std::unique_ptr<icu::Calendar> calendar(format_->getCalendar()->clone());
  calendar->clear();
  icu::ParsePosition position;
  format_->parse(icu::UnicodeString::fromUTF8(text), *calendar, position);
  UErrorCode status = U_ZERO_ERROR;
  return *seconds + (calendar->get(UCAL_ZONE_OFFSET, status) + calendar->get(UCAL_DST_OFFSET, status)) / 1000.0;
}

std::string_view pattern_mistake(const std::string& pattern) {
  const std::string fields = field_letters(pattern);
  const auto has = [&](std::string_view any) { return fields.find_first_of(any) != std::string::npos; };
  if (has("m") && has("yYdD") && !has("HhKk")) return "m is the minute, and M the month";
  if (has("d") && has("y") && !has("ML")) return "it has a year and a day, but no month, which is M";
  if (has("HhKk") && fields.find(":M") != std::string::npos && !has("m")) return "M is the month, and m the minute";
  if (has("hK") && !has("a")) return "h counts to 12 and needs a for AM or PM, while H counts to 23";
  if (has("Y") && !has("w")) return "Y is the year of a numbered week, and y the calendar's";
  if (has("D") && has("ML")) return "D is the day of the year, and d that of the month";
  return {};
}

}  // namespace foldwise
