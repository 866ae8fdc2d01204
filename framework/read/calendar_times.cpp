#include "read/calendar_times.hpp"

#include <algorithm>
#include <cmath>
#include <foldwise/errors.hpp>

#include "read/cells.hpp"
#include "read/date_column.hpp"
#include "read/date_pattern.hpp"
#include "read/limits.hpp"

namespace foldwise {
namespace {

std::vector<double> seconds_in_memory(const Table& table, Index column) {
  std::vector<double> seconds = table.columns[column].cells.values();
  const auto odd = std::ranges::find_if(seconds, [](double time) { return std::abs(time) > limits::date_seconds; });
  if (odd == seconds.end()) return seconds;
  throw InvalidInput(table.place(odd - seconds.begin(), column) +
                     ": the date lies beyond the year 9999. Give it in seconds since 1970.");
}

ColumnWords without_gap_words(ColumnWords words) {
  std::vector<bool> is_gap;
  for (const std::string& word : words.distinct) is_gap.push_back(is_gap_among_dates(word));
  for (double& code : words.codes) {
    if (!std::isnan(code) && is_gap[static_cast<Index>(code)]) code = undefined;
  }
  return words;
}

/// The pattern that the user gave, else the one that the file declares, else the training file's. Empty if none.
std::string pattern_for(const TableColumn& column, const ReadOptions& options, const DateForm& form) {
  if (column.true_dates) return {};
  if (!options.date_format.empty() && options.date_format != "number") {
    require_sound_pattern(options.date_format);
    return options.date_format;
  }
  const bool declared = !column.date_pattern.empty() && pattern_mistake(column.date_pattern).empty();
  return declared ? column.date_pattern : form.format;
}

/// Whether every date is unambiguous, as 2024-01-31 is, and fails to match `pattern`. One pattern is given for a whole
/// run, so it must then be meant for another column.
bool needs_no_pattern(const ColumnWords& words, const DatePattern& pattern) {
  return std::ranges::all_of(words.distinct, [&](const std::string& word) {
    const DateReadings date = read_date(word);
    const bool is_plain = date.any() && date.day_first == date.month_first && !date.short_year &&
                          date.day_first == date.year_first && !date.dotted;
    return is_gap_among_dates(word) || (is_plain && !pattern.read(word));
  });
}

std::vector<double> times_by_pattern(const Table& table, Index column, ColumnWords words, const DatePattern& pattern,
                                     const std::string& pattern_text) {
  std::vector<std::optional<double>> times;
  for (const std::string& word : words.distinct) times.push_back(pattern.read_clock(word));
  for (Index row = 0; row < table.rows; ++row) {
    double& cell = words.codes[row];
    if (std::isnan(cell)) continue;
    const std::optional<double>& time = times[static_cast<Index>(cell)];
    if (!time) refuse_date(table, row, column, pattern_text);
    cell = *time;
  }
  return std::move(words.codes);
}

}  // namespace

bool is_gap_among_dates(const std::string& word) {
  if (word.find_first_of("123456789") != std::string::npos) return false;
  const Cell::Kind kind = read_cell(word).kind;
  return kind == Cell::Kind::missing || kind == Cell::Kind::blank;
}

std::vector<double> read_calendar_times(const Table& table, Index column, const ReadOptions& options, DateForm& form) {
  const TableColumn& about = table.columns[column];
  if (table.lines.empty()) return seconds_in_memory(table, column);
  if (options.first_year != 0) form.first_year = options.first_year;
  const int first_year = first_year_of(form.first_year);
  const auto settle_century = [&](std::span<const double> times) {
    if (form.first_year == 0) require_clear_century(table, column, times);
    form.first_year = first_year;
  };

  ColumnWords words = without_gap_words(about.as_words());
  if (const std::string text = pattern_for(about, options, form); !text.empty()) {
    if (const DatePattern pattern(text, first_year); !needs_no_pattern(words, pattern)) {
      std::vector<double> times = times_by_pattern(table, column, std::move(words), pattern, form.format = text);
      if (pattern.has_short_year()) settle_century(times);
      return times;
    }
  }
  if (!options.date_order.empty()) form.order = options.date_order;
  const DateColumn dates(table, column, std::move(words), first_year, DateUse::calendar);
  const PartOrder order = dates.settle_order(form.order);
  // If the training file had four-digit years, its order does not tell whether a two-digit year comes first or last.
  if (options.date_order.empty() && form.first_year == 0 && dates.has_short_year()) dates.require_year_last(order);
  std::vector<double> times = dates.times(order);
  if (dates.needs_order()) form.order = order.name;
  if (dates.has_short_year()) settle_century(times);
  return times;
}

}  // namespace foldwise
