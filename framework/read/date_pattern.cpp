#include "read/date_pattern.hpp"

#include <unicode/gregocal.h>

#include <algorithm>
#include <cmath>
#include <foldwise/errors.hpp>

#include "read/dates.hpp"

namespace foldwise {
namespace {

/// Without the text in single quotes, which stands for itself.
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
  // As in ISO 8601, the Gregorian calendar reaches back before it was introduced.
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
  // ICU takes any number of digits for a year, so it would put 1.202, which has lost a zero, in the year 202.
  constexpr double year_1000 = -30'610'224'000;
  constexpr double year_10000 = 253'402'300'800;
  if (position.getIndex() != unicode.length() || seconds < year_1000 || seconds >= year_10000) return std::nullopt;

  // ICU cuts a time to milliseconds, which would make distinct times equal.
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
