#include "read/date_column.hpp"

#include <cmath>
#include <foldwise/errors.hpp>

#include "options/messages.hpp"
#include "read/date_pattern.hpp"
#include "read/time_order.hpp"
#include "system/threads.hpp"
#include "text/names.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

constexpr PartOrder day_first{"dmy", "day", &DateReadings::day_first};
constexpr PartOrder month_first{"mdy", "month", &DateReadings::month_first};
constexpr PartOrder year_first{"ymd", "year", &DateReadings::year_first};

PartOrder given_order(const std::string& name) {
  for (const PartOrder& order : {day_first, month_first, year_first}) {
    if (order.name == name) return order;
  }
  throw InvalidInput(compose("[date-order] takes dmy, mdy or ymd, not {}.", in_quotes(name)));
}

}  // namespace

DateColumn::DateColumn(const Table& table, Index column, ColumnWords words, int first_year, DateUse use)
    : table_(table), column_(column), use_(use), codes_(std::move(words.codes)), dates_(words.distinct.size()) {
  parallel_blocks(std::ssize(dates_), 4096, [&](Index first, Index end) {
    for (Index word = first; word < end; ++word) dates_[word] = read_date(words.distinct[word], first_year);
  });
}

template <class Test>
std::string DateColumn::first_cell(const Test& test) const {
  for (Index row = 0; row < table_.rows; ++row) {
    if (!std::isnan(codes_[row]) && test(dates_[static_cast<Index>(codes_[row])])) return table_.quote(row, column_);
  }
  return {};
}

std::string DateColumn::first_against(const PartOrder& order) const {
  return first_cell([&](const DateReadings& date) { return !(date.*order.reading); });
}

bool DateColumn::needs_order() const {
  const auto is_open = [](const DateReadings& date) {
    return date.day_first != date.month_first || date.day_first != date.year_first;
  };
  return !first_cell(is_open).empty();
}

bool DateColumn::has_short_year() const {
  return !first_cell([](const DateReadings& date) { return date.short_year; }).empty();
}

std::vector<double> DateColumn::times(const PartOrder& order) const {
  std::vector<double> seconds = codes_;
  for (double& cell : seconds) {
    if (std::isnan(cell)) continue;
    const DateReadings& date = dates_[static_cast<Index>(cell)];
    cell = (date.*order.reading).value_or(undefined) + (use_ == DateUse::calendar ? date.offset : 0);
  }
  return seconds;
}

void DateColumn::require_dates() const {
  const std::string bad = first_cell([](const DateReadings& date) { return !date.any() && !date.year_first; });
  if (bad.empty()) return;
  if (use_ == DateUse::order) {
    throw InvalidInput(
        compose("{} is neither a number nor a date.\nWrite times like 2024-01-31 14:30, or pass their pattern to "
                "[date-format].",
                bad));
  }
  if (first_cell([](const DateReadings& date) { return date.any(); }).empty()) {
    throw InvalidInput(
        compose("{} is not a date, and nor are the other values.\nWrite dates like 2024-01-31 14:30, or pass their "
                "pattern to [date-format]. If the column holds no dates, do not name it in [dates] or for a step on "
                "dates.",
                bad));
  }
  throw InvalidInput(
      compose("{} is not a date.\nCorrect it, pass it to [na] to read it as missing, or give the dates' pattern to "
              "[date-format].",
              bad));
}

/// Throws InvalidInput if every date is also valid in the order `rival`, unless convention (31.01.2024 has the day
/// first, 31 Jan 24 the year last) or the order of the rows favours `chosen`.
void DateColumn::require_no_rival(const PartOrder& chosen, const PartOrder& rival) const {
  const auto differs = [&](const DateReadings& date) { return date.*chosen.reading != date.*rival.reading; };
  const std::string unsure = first_cell(differs);
  if (unsure.empty() || !first_against(rival).empty()) return;

  const bool about_year = rival.name == year_first.name;
  const auto lacks_custom = [&](const DateReadings& date) {
    return differs(date) && !(about_year ? date.named_month : date.dotted);
  };
  const bool customary = first_cell(lacks_custom).empty();
  if (customary || about_year) {
    const std::vector<double> own = times(chosen);
    const std::vector<double> others = times(rival);
    const bool orderly = is_more_orderly(own, others);
    const bool rival_orderly = is_more_orderly(others, own);
    if (!rival_orderly && (customary || orderly)) return;
    // 23-01-01 to 23-01-30 are in order either way, which is enough to sort them but not to tell their weekdays.
    if ((customary || use_ == DateUse::order) && (orderly || same_order(own, others))) return;
  }
  throw InvalidInput(compose(
      "{} could have the {} or the {} first, and no other date tells which.\nPass [date-order {}] or [date-order {}].",
      unsure, chosen.first_part, rival.first_part, chosen.name, rival.name));
}

/// The year is taken to come first only if the user says so. Otherwise one mistyped day could rule out the other
/// orders, and silently change every date.
PartOrder DateColumn::settle_order(const std::string& given, std::string_view inherited) const {
  const std::string_view proven = proven_order();
  const bool months = (proven.empty() ? inherited : proven) == month_first.name;
  const PartOrder order = !given.empty() ? given_order(given) : months ? month_first : day_first;
  require_dates();
  if (const std::string against = first_against(order); !against.empty()) {
    throw InvalidInput(
        compose("{} is no date with the {} first.\nWrite all the dates in one order, and name it with [date-order]: "
                "dmy, mdy or ymd.",
                against, order.first_part));
  }
  if (given.empty()) {
    if (inherited.empty()) require_no_rival(order, month_first);
    require_no_rival(order, year_first);
  }
  return order;
}

std::string_view DateColumn::proven_order() const {
  const bool days_fit = first_against(day_first).empty();
  if (days_fit == first_against(month_first).empty()) return {};
  return days_fit ? day_first.name : month_first.name;
}

void DateColumn::require_year_last(const PartOrder& order) const { require_no_rival(order, year_first); }

int first_year_of(int option) {
  if (option == 0) return usual_first_year;
  if (option >= 1000 && option <= 9900) return option;
  throw InvalidInput(compose("[first-year] takes a year of four digits, such as 1930, not {}.", option));
}

void require_clear_century(const Table& table, Index column, std::span<const double> times) {
  if (century_is_clear(times)) return;
  throw InvalidInput(compose(
      "{}: the years of column {} have two digits, and their order depends on the century of each.\nPass the earliest "
      "year that they can stand for, such as [first-year 1930].",
      table.source, in_quotes(table.names[column])));
}

void require_sound_pattern(const std::string& pattern) {
  if (const std::string_view mistake = pattern_mistake(pattern); !mistake.empty())
    throw InvalidInput(compose("[date-format {}] would put dates out of order: {}.", as_argument(pattern), mistake));
}

void refuse_date(const Table& table, Index row, Index column, const std::string& pattern) {
  throw InvalidInput(compose("{} is no date of the pattern {}.\nCorrect it, or pass another pattern to [date-format].",
                             table.quote(row, column), in_quotes(pattern)));
}

}  // namespace foldwise
