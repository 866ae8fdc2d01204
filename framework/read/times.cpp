#include "read/times.hpp"

#include <algorithm>
#include <cmath>
#include <foldwise/errors.hpp>

#include "options/messages.hpp"
#include "read/date_pattern.hpp"
#include "read/dates.hpp"
#include "read/time_order.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// One of the orders that a date's parts can have.
struct PartOrder {
  std::string_view name;
  std::string_view first_part;
  std::optional<double> DateReadings::*reading;
};
constexpr PartOrder day_first{"dmy", "day", &DateReadings::day_first};
constexpr PartOrder month_first{"mdy", "month", &DateReadings::month_first};
constexpr PartOrder year_first{"ymd", "year", &DateReadings::year_first};

/// A column of words, each read as a date in every order.
class DateColumn {
 public:
  DateColumn(const Table& table, Index column, int first_year) : table_(table), column_(column) {
    for (const std::string& word : table.columns[column].words) dates_.push_back(read_date(word, first_year));
  }

  /// The place and text of the first cell that passes `test`, or nothing.
  template <class Test>
  [[nodiscard]] std::string first_cell(const Test& test) const {
    for (Index row = 0; row < table_.rows; ++row) {
      const double code = table_.columns[column_].cells[row];
      if (!std::isnan(code) && test(dates_[static_cast<Index>(code)])) return table_.quote(row, column_);
    }
    return {};
  }

  [[nodiscard]] std::string first_against(const PartOrder& order) const {
    return first_cell([&](const DateReadings& date) { return !(date.*order.reading); });
  }

  [[nodiscard]] std::vector<double> times(const PartOrder& order) const {
    std::vector<double> seconds;
    for (const double code : table_.columns[column_].cells.values())
      seconds.push_back(std::isnan(code) ? code
                                         : (dates_[static_cast<Index>(code)].*order.reading).value_or(undefined));
    return seconds;
  }

 private:
  const Table& table_;
  Index column_;
  std::vector<DateReadings> dates_;
};

PartOrder typed_order(const std::string& name) {
  for (const PartOrder& order : {day_first, month_first, year_first}) {
    if (order.name == name) return order;
  }
  throw InvalidInput(compose("[date-order] takes dmy, mdy or ymd, not {}.", in_quotes(name)));
}

/// Throws InvalidInput if `rival` also reads every date, and nothing speaks for `chosen`.
void require_no_rival(const DateColumn& dates, const PartOrder& chosen, const PartOrder& rival) {
  const auto differs = [&](const DateReadings& date) { return date.*chosen.reading != date.*rival.reading; };
  const std::string unsure = dates.first_cell(differs);
  if (unsure.empty() || !dates.first_against(rival).empty()) return;

  const bool about_year = rival.name == year_first.name;
  const auto lacks_custom = [&](const DateReadings& date) {
    return differs(date) && !(about_year ? date.named_month : date.dotted);
  };
  const bool customary = dates.first_cell(lacks_custom).empty();
  if (customary || about_year) {
    const std::vector<double> times = dates.times(chosen);
    const std::vector<double> others = dates.times(rival);
    if (is_more_orderly(times, others) || same_order(times, others) || (customary && !is_more_orderly(others, times)))
      return;
  }
  throw InvalidInput(compose(
      "{} could have the {} or the {} first, and no other date tells which.\nPass [date-order {}] or [date-order {}].",
      unsure, chosen.first_part, rival.first_part, chosen.name, rival.name));
}

/// The year is never taken to come first unasked, since one mistyped day would be enough to rule the other orders out.
PartOrder settle_order(const DateColumn& dates, const std::string& typed) {
  const bool months = !dates.first_against(day_first).empty() && dates.first_against(month_first).empty();
  const PartOrder order = !typed.empty() ? typed_order(typed) : months ? month_first : day_first;
  if (const std::string bad =
          dates.first_cell([](const DateReadings& date) { return !date.any() && !date.year_first; });
      !bad.empty()) {
    throw InvalidInput(
        compose("{} is neither a number nor a date.\nWrite times like 2024-01-31 14:30, or pass their pattern to "
                "[date-format].",
                bad));
  }
  if (const std::string against = dates.first_against(order); !against.empty()) {
    throw InvalidInput(
        compose("{} is no date with the {} first.\nWrite all the dates in one order, and name it with [date-order]: "
                "dmy, mdy or ymd.",
                against, order.first_part));
  }
  if (typed.empty()) {
    require_no_rival(dates, order, month_first);
    require_no_rival(dates, order, year_first);
  }
  return order;
}

void require_clear_century(const Table& table, Index column, std::span<const double> times,
                           const ReadOptions& options) {
  if (options.first_year != 0 || century_is_clear(times)) return;
  throw InvalidInput(compose(
      "{}: the years of column {} have two digits, and their order depends on the century of each.\nPass the earliest "
      "year that they can stand for, such as [first-year 1930].",
      table.source, in_quotes(table.names[column])));
}

int first_year_of(const ReadOptions& options) {
  if (options.first_year == 0) return usual_first_year;
  if (options.first_year >= 1000 && options.first_year <= 9900) return options.first_year;
  throw InvalidInput(compose("[first-year] takes a year of four digits, such as 1930, not {}.", options.first_year));
}

std::vector<double> detected_dates(const Table& table, Index column, const ReadOptions& options) {
  const DateColumn dates(table, column, first_year_of(options));
  std::vector<double> times = dates.times(settle_order(dates, options.date_order));
  if (!dates.first_cell([](const DateReadings& date) { return date.short_year; }).empty())
    require_clear_century(table, column, times, options);
  return times;
}

std::vector<double> dates_by_pattern(const Table& table, Index column, const std::string& text,
                                     const ReadOptions& options) {
  const DatePattern pattern(text, first_year_of(options));
  const TableColumn& about = table.columns[column];
  std::vector<double> times(table.rows, undefined);
  for (Index row = 0; row < table.rows; ++row) {
    const std::optional<std::string> word = about.word(row);
    if (!word) continue;
    times[row] = pattern.read(*word).value_or(undefined);
    if (std::isnan(times[row])) {
      throw InvalidInput(
          compose("{} is no date of the pattern {}.\nCorrect it, or pass another pattern to [date-format].",
                  table.quote(row, column), in_quotes(text)));
    }
  }
  if (pattern.has_short_year()) require_clear_century(table, column, times, options);
  return times;
}

bool reads_every_cell(const Table& table, Index column, const std::string& text) {
  const DatePattern pattern(text, usual_first_year);
  for (Index row = 0; row < table.rows; ++row) {
    if (const std::optional<std::string> word = table.columns[column].word(row); word && !pattern.read(*word))
      return false;
  }
  return true;
}

/// Throws InvalidInput if the numbers may be dates in another order.
void require_plain_numbers(const Table& table, Index column) {
  const TableColumn& about = table.columns[column];
  std::vector<std::string> patterns = rival_date_patterns(about);
  if (patterns.empty()) return;
  Index row = 0;
  while (std::isnan(about.cells[row])) ++row;
  const char mark = about.written[row].find(',') != std::string_view::npos ? ',' : '.';
  for (std::string& pattern : patterns) std::replace(pattern.begin(), pattern.end(), '.', mark);
  const auto usable = std::find_if(patterns.begin(), patterns.end(),
                                   [&](const std::string& one) { return reads_every_cell(table, column, one); });
  throw InvalidInput(
      compose("{} could be a number or a date, and the rows' order in time depends on which.\n{}, or pass [date-format "
              "number].",
              table.quote(row, column),
              usable != patterns.end() ? compose("Name their pattern, as in [date-format {}]", *usable)
                                       : "Write the dates like 2024-01-31"));
}

}  // namespace

std::string Times::text(double value) const { return are_dates ? date_text(value) : fmt::format("{}", value); }

Times read_times(const Table& table, Index column, const ReadOptions& options) {
  const TableColumn& about = table.columns[column];
  const std::string& typed = options.date_format;
  const bool as_numbers = typed == "number";
  if (!typed.empty() && !as_numbers) {
    if (const std::string_view mistake = pattern_mistake(typed); !mistake.empty())
      throw InvalidInput(compose("[date-format {}] would put dates out of order: {}.", typed, mistake));
    return {dates_by_pattern(table, column, typed, options), true};
  }
  if (!about.fault.empty()) throw InvalidInput(about.fault);
  if (about.numeric()) {
    // Times that come from memory were never written in any way.
    if (!as_numbers && !table.lines.empty()) require_plain_numbers(table, column);
    return {about.cells.values(), false};
  }
  // A declared pattern with a mistake, such as yyyy-mm-dd, tells less than the dates themselves do.
  const bool declared = !about.date_pattern.empty() && pattern_mistake(about.date_pattern).empty();
  return {
      declared ? dates_by_pattern(table, column, about.date_pattern, options) : detected_dates(table, column, options),
      true};
}

}  // namespace foldwise
