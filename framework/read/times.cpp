#include "read/times.hpp"

#include <algorithm>
#include <cmath>
#include <foldwise/errors.hpp>

#include "options/messages.hpp"
#include "read/date_column.hpp"
#include "read/date_pattern.hpp"
#include "read/dates.hpp"
#include "read/time_order.hpp"
#include "text/names.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

Times detected_dates(const Table& table, Index column, const ReadOptions& options, std::string_view inherited_order) {
  const DateColumn dates(table, column, table.columns[column].as_words(), first_year_of(options.first_year),
                         DateUse::order);
  std::vector<double> times = dates.times(dates.settle_order(options.date_order, inherited_order));
  if (options.first_year == 0 && dates.has_short_year()) require_clear_century(table, column, times);
  return {std::move(times), true, std::string(dates.proven_order())};
}

std::vector<double> dates_by_pattern(const Table& table, Index column, const std::string& text,
                                     const ReadOptions& options) {
  const DatePattern pattern(text, first_year_of(options.first_year));
  const TableColumn& about = table.columns[column];
  std::vector<double> times(table.rows, undefined);
  for (Index row = 0; row < table.rows; ++row) {
    const std::optional<std::string> word = about.word(row);
    if (!word) continue;
    times[row] = pattern.read(*word).value_or(undefined);
    if (std::isnan(times[row])) refuse_date(table, row, column, text);
  }
  if (options.first_year == 0 && pattern.has_short_year()) require_clear_century(table, column, times);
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
              usable != patterns.end() ? compose("Name their pattern, as in [date-format {}]", as_argument(*usable))
                                       : "Write the dates like 2024-01-31"));
}

}  // namespace

std::string Times::text(double value) const { return are_dates ? date_text(value) : fmt::format("{}", value); }

Times read_times(const Table& table, Index column, const ReadOptions& options, std::string_view inherited_order) {
  const TableColumn& about = table.columns[column];
  const std::string& given = options.date_format;
  const bool as_numbers = given == "number";
  if (!given.empty() && !as_numbers && !about.true_dates) {
    require_sound_pattern(given);
    return {dates_by_pattern(table, column, given, options), true};
  }
  if (!about.fault.empty()) throw InvalidInput(about.fault);
  if (about.numeric()) {
    // Only an ArraySource has no lines. Its times are true numbers, and cannot be dates such as 01.2019.
    if (!as_numbers && !table.lines.empty()) require_plain_numbers(table, column);
    return {about.cells.values(), false};
  }
  // A declared pattern with a mistake, such as yyyy-mm-dd, is ignored in favour of detection.
  const bool declared = !about.date_pattern.empty() && pattern_mistake(about.date_pattern).empty();
  if (declared) return {dates_by_pattern(table, column, about.date_pattern, options), true};
  return detected_dates(table, column, options, inherited_order);
}

}  // namespace foldwise
