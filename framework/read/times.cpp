#include "read/times.hpp"

#include <algorithm>
#include <cmath>
#include <foldwise/errors.hpp>

#include "options/messages.hpp"
#include "read/dates.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

template <class Test>
std::string first_cell(const Table& table, Index column, std::span<const DateReadings> dates, const Test& test) {
  for (Index row = 0; row < table.rows; ++row) {
    const double code = table.columns[column].cells[row];
    if (!std::isnan(code) && test(dates[static_cast<Index>(code)])) return table.quote(row, column);
  }
  return {};
}

bool day_comes_first(const Table& table, Index column, std::span<const DateReadings> dates, const std::string& order) {
  if (!order.empty() && order != "dmy" && order != "mdy")
    throw InvalidInput(compose("[date-order] takes dmy or mdy, not ") + in_quotes(order) + ".");
  const auto cell = [&](auto test) { return first_cell(table, column, dates, test); };
  if (const std::string bad = cell([](const DateReadings& date) { return !date.any(); }); !bad.empty()) {
    throw InvalidInput(
        bad + " is neither a number nor a date.\nWrite times as numbers, or like 2024-01-31 or 2024-01-31 14:30.");
  }
  const std::string against_days = cell([](const DateReadings& date) { return !date.day_first; });
  const std::string against_months = cell([](const DateReadings& date) { return !date.month_first; });
  const bool days = order.empty() ? against_days.empty() : order == "dmy";
  if (const std::string& against = days ? against_days : against_months; !against.empty()) {
    throw InvalidInput(
        compose("{} is no date with the {} first.\nWrite all the dates in one order, or check [date-order].", against,
                days ? "day" : "month"));
  }
  if (order.empty() && against_days.empty() && against_months.empty()) {
    const std::string unsure =
        cell([](const DateReadings& date) { return !date.dotted && date.day_first != date.month_first; });
    if (!unsure.empty())
      throw InvalidInput(unsure + compose(" could have the day or the month first, and no other date tells "
                                          "which.\nPass [date-order dmy] or [date-order mdy]."));
  }
  return days;
}

}  // namespace

std::vector<double> read_times(const Table& table, Index column, const std::string& date_order) {
  const TableColumn& about = table.columns[column];
  if (!about.fault.empty()) throw InvalidInput(about.fault);
  std::vector<double> times = about.cells.values();
  if (about.numeric()) return times;
  std::vector<DateReadings> dates(about.words.size());
  std::transform(about.words.begin(), about.words.end(), dates.begin(), read_date);
  const bool days = day_comes_first(table, column, dates, date_order);
  for (double& time : times) {
    if (std::isnan(time)) continue;
    const DateReadings& date = dates[static_cast<Index>(time)];
    time = (days ? date.day_first : date.month_first).value_or(undefined);
  }
  return times;
}

}  // namespace foldwise
