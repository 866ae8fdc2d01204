#include "fitting.hpp"

namespace foldwise::testing {
namespace {

// By `date -u +%s -d`.
constexpr double monday_1_january_2024 = 1'704'067'200;
constexpr double hour = 3600;
constexpr double day = 24 * hour;

TrainedStep calendar_of(const Numbers& times) { return {"calendar", Sample{times, Numbers(times.size())}.training()}; }

/// The levels that a time is given, such as "Feb Thu 23".
std::string levels_at(const TrainedStep& calendar, double time) {
  const Numbers cells = calendar.of_values({time});
  const std::vector<NewColumn> columns = calendar.transform->columns();
  std::string text;
  for (std::size_t column = 1; column < columns.size(); ++column)
    text += (column > 1 ? " " : "") + columns[column].levels.at(cells[column]);
  return text;
}

TEST_CASE("calendar gives the trend in years, the month, the weekday and the hour") {
  Numbers times;
  for (int step = 0; step < 360; ++step) times.push_back(monday_1_january_2024 + step * 25 * hour);
  const TrainedStep calendar = calendar_of(times);
  CHECK(calendar.names() == Names{"x1:trend", "x1:month", "x1:weekday", "x1:hour"});
  CHECK(calendar.of_values({monday_1_january_2024 + 183 * day}).front() == doctest::Approx(2024.5).epsilon(2e-6));
  CHECK(levels_at(calendar, monday_1_january_2024 + 60 * day - 0.5) == "Feb Thu 23");
  CHECK(levels_at(calendar, monday_1_january_2024 + 60 * day) == "Mar Fri 00");
  CHECK(levels_at(calendar, -0.5) == "Dec Wed 23");
  CHECK(levels_at(calendar, -14'182'940) == "Jul Sun 20");      // 1969-07-20 20:17:40
  CHECK(levels_at(calendar, 253'402'300'799) == "Dec Fri 23");  // 9999-12-31 23:59:59
  CHECK_NOTHROW(levels_at(calendar, 1e300));
  CHECK(agree(calendar.of_values({undefined}), Numbers(4, undefined)));
}

TEST_CASE("calendar leaves out the parts that are constant in training") {
  const double start = monday_1_january_2024;
  CHECK(calendar_of({start, start + 40 * day}).names() == Names{"x1:trend", "x1:month", "x1:weekday"});
  CHECK(calendar_of({start, undefined, start + 7 * day + hour}).names() == Names{"x1:trend", "x1:hour"});
  CHECK(calendar_of({start, start}).names().empty());
  CHECK(calendar_of({undefined}).names().empty());
}

TEST_CASE("calendar takes a month that training lacks as the nearest that it has") {
  // Mondays in January, March and June.
  const double start = monday_1_january_2024;
  const TrainedStep calendar = calendar_of({start, start + 63 * day, start + 154 * day});
  std::string months;
  for (int month = 0; month < 12; ++month) months += levels_at(calendar, start + (15 + 30.5 * month) * day) + ' ';
  CHECK(months == "Jan Jan Mar Mar Jun Jun Jun Jun Jun Jan Jan Jan ");
}

TEST_CASE("calendar treats each column by itself") {
  const double start = monday_1_january_2024;
  const TrainedStep calendar("calendar", Sample{{start, start + day, start + hour, start}, {0, 0}}.training());
  CHECK(calendar.names() == Names{"x1:trend", "x1:hour", "x2:trend", "x2:weekday"});
  CHECK(agree(calendar.of_values({undefined, day * 5}, 2), {undefined, undefined, 1970 + 5 / 365.2425, 1}, 1e-9));
}

}  // namespace
}  // namespace foldwise::testing
