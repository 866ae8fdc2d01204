#include <fmt/core.h>

#include "framework/tables.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

using Spellings = std::vector<std::string>;

/// With a `pattern` it is an ARFF file that declares it.
std::shared_ptr<const Data> timed_data(const Spellings& times, const ReadOptions& options,
                                       const std::string& pattern = "") {
  std::string file =
      pattern.empty() ? "t,x,y\n"
                      : "@relation r\n@attribute t date " + pattern + "\n@attribute x real\n@attribute y real\n@data\n";
  for (std::size_t row = 0; row < times.size(); ++row) file += fmt::format("\"{}\",{},{}\n", times[row], 3 * row, row);
  return data_of(file, {.target = "y", .time = "t"}, {}, options);
}

std::string time_span(const Spellings& times, const ReadOptions& options = {}, const std::string& pattern = "") {
  const DataInfo info = timed_data(times, options, pattern)->info();
  return info.first_time + " to " + info.last_time;
}

}  // namespace

TEST_CASE("ARFF's dates follow their declared pattern") {
  CHECK(time_span({"23-01-02", "22-12-30"}, {}, "\"yy-MM-dd\"") == "2022-12-30 to 2023-01-02");
  CHECK(time_span({"20240131", "20231201"}, {}, "yyyyMMdd % compact") == "2023-12-01 to 2024-01-31");
  CHECK(time_span({"2024-01-02", "2024-02-01"}, {}, "'yyyy-dd-MM'") == "2024-01-02 to 2024-02-01");
  CHECK(time_span({"01/02/2024", "03/02/2024"}, {}, "MM/dd/yyyy") == "2024-01-02 to 2024-03-02");
  CHECK(time_span({"2024-01-31T02:00:00+0200", "2024-01-31T01:00:00+0000"}, {}, "\"yyyy-MM-dd'T'HH:mm:ssZ\"") ==
        "2024-01-31 to 2024-01-31T01:00:00");
  CHECK(time_span({"1500-03-01", "1499-03-01"}, {}, "yyyy-MM-dd") == "1499-03-01 to 1500-03-01");
  CHECK(time_span({"20240131", "20231201"}, {}, " ") == "2023-12-01 to 2024-01-31");
  check_refusal([] { time_span({"2024-01-31", "2024-02-30"}, {}, "yyyy-MM-dd"); }, {"line 7", "--date-format"});
  const auto fine =
      timed_data({"2024-01-31 00:00:00.000100", "2024-01-31 00:00:00.000200"}, {}, "'yyyy-MM-dd HH:mm:ss.SSSSSS'");
  CHECK(fine->times[0] < fine->times[1]);
}

TEST_CASE("a pattern with a common mistake is not followed") {
  CHECK(time_span({"2024-03-01", "2024-01-15"}, {}, "yyyy-mm-dd") == "2024-01-15 to 2024-03-01");
  CHECK(time_span({"2024-03-01 12:30", "2024-03-01 09:00"}, {}, "'yyyy-MM-dd hh:mm'") ==
        "2024-03-01T09:00:00 to 2024-03-01T12:30:00");
  check_refusal(
      [] {
        time_span({"2024-03-01", "2024-01-15"}, {.date_format = "YYYY-MM-DD"});
      },
      {"--date-format", "week"});
}

TEST_CASE("numbers that may be dates stop the run, and the pattern that it names reads them") {
  const std::initializer_list<std::tuple<Spellings, const char*, const char*>> cases{
      {{"11.2019", "12.2019", "01.2020"}, "MM.yyyy", "2019-11-01 to 2020-01-01"},
      {{"1,2020", "11,2019", "12,2019"}, "MM,yyyy", "2019-11-01 to 2020-01-01"},
      {{"2019.9", "2019.10", "2019.11"}, "yyyy.M", "2019-09-01 to 2019-11-01"},
      {{"31012024", "1022024", "15022024"}, "ddMMyyyy", "2024-01-31 to 2024-02-15"},
      {{"12312023", "01152024", "01162024"}, "MMddyyyy", "2023-12-31 to 2024-01-16"},
      {{"122019", "012020", "022020"}, "MMyyyy", "2019-12-01 to 2020-02-01"},
      {{"991230", "991231", "000101"}, "yyMMdd", "1999-12-30 to 2000-01-01"},
      {{"201120190000", "010820200630"}, "ddMMyyyyHHmm", "2019-11-20 to 2020-08-01T06:30:00"},
      {{"99123100", "00010100", "00010112"}, "yyMMddHH", "1999-12-31 to 2000-01-01T12:00:00"},
      {{"19.9", "19.10", "19.11", "20.1"}, "yy.M", "2019-09-01 to 2020-01-01"},
      {{"98", "99", "00", "01"}, "yy", "1998-01-01 to 2001-01-01"},
      {{"11.19", "12.19", "1.20"}, "MM.yy", "2019-11-01 to 2020-01-01"}};
  for (const auto& one : cases) {
    const std::string pattern = std::get<1>(one);
    check_refusal([&] { time_span(std::get<0>(one)); }, {"line 2", "\"t\"", "--date-format " + pattern});
    CHECK(time_span(std::get<0>(one), {.date_format = pattern}) == std::get<2>(one));
  }
  CHECK(time_span({"11.2019", "12.2019", "1.2020"}, {.date_format = "number"}) == "1.202 to 12.2019");
  check_refusal([] { time_span({"12.2019", "1.202"}, {.date_format = "MM.yyyy"}); }, {"line 3", "1.202"});
}

TEST_CASE("numbers that may be dates stop the run even where no pattern can read them") {
  check_refusal([] { time_span({"20199", "201910", "20201"}); }, {"number or a date", "--date-format number"});
  check_refusal([] { time_span({"482019", "522019", "012020"}); }, {"number or a date", "--date-format number"});
  check_refusal([] { time_span({"1.4", "1.10", "1.25", "2.3"}); }, {"number or a date", "--date-format number"});
}

TEST_CASE("stacked series speak for a reading as one series does") {
  const auto twice = [](const auto& spell) {
    Spellings times;
    for (int row = 0; row < 72; ++row) times.push_back(spell(row % 36));
    return times;
  };
  const auto months = [](int step) { return fmt::format("{}.{}", 1 + step % 12, 15 + step / 12); };
  check_refusal([&] { time_span(twice(months)); }, {"--date-format MM.yy"});
  const auto days = [](int step) { return fmt::format("{}/0{}/19", 14 + 4 * (step % 4), 1 + step / 4); };
  CHECK(time_span(twice(days)) == "2019-01-14 to 2019-09-26");
  const auto named = [](int step) { return fmt::format("{}-Jan-{}", 13 + step / 4, 10 + 4 * (step % 4)); };
  check_refusal([&] { time_span(twice(named)); }, {"--date-order ymd"});
  CHECK(time_span(twice([](int step) { return std::to_string(2 * step); })) == "0 to 70");
}

TEST_CASE("numbers that rise with time stay numbers") {
  CHECK(time_span({"20240131", "20231201", "20240201"}) == "20231201 to 20240201");
  CHECK(time_span({"201201", "201112", "201202"}) == "201112 to 201202");
  CHECK(time_span({"2019.1", "2019.09", "2020.01"}) == "2019.09 to 2020.01");
  CHECK(time_span({"2019.5", "2019.25", "2019.75"}) == "2019.25 to 2019.75");
  CHECK(time_span({"40999", "40150", "41201", "40300"}) == "40150 to 41201");
}

TEST_CASE("a year of two digits needs a clear place") {
  const Spellings weeks{"23-01-23", "23-01-30", "23-02-06"};
  check_refusal([&] { time_span(weeks); }, {"23-01-30", "--date-order dmy", "--date-order ymd"});
  CHECK(time_span(weeks, {.date_order = "ymd"}) == "2023-01-23 to 2023-02-06");
  check_refusal([] { time_span({"99-12-30", "00-01-02"}); }, {"--date-order", "ymd"});
  check_refusal([] { time_span({"23-Jan-23", "23-Jan-30", "23-Feb-06"}); }, {"--date-order ymd"});
  CHECK(time_span({"30/01/24", "31/01/24", "01/02/24"}) == "2024-01-30 to 2024-02-01");
  CHECK(time_span({"2/1/24", "1/30/24", "1/31/24"}) == "2024-01-30 to 2024-02-01");
  CHECK(time_span({"30-Jan-24", "01-Feb-24", "31-Jan-24"}) == "2024-01-30 to 2024-02-01");
}

TEST_CASE("a year of two digits needs a clear century") {
  const Spellings sixties{"1/31/67", "1/31/68", "1/31/69", "1/31/70"};
  check_refusal([&] { time_span(sixties); }, {"\"t\"", "--first-year"});
  check_refusal([&] { time_span(sixties, {}, "M/d/yy"); }, {"--first-year"});
  CHECK(time_span(sixties, {.first_year = 1950}) == "1967-01-31 to 1970-01-31");
  CHECK(time_span(sixties, {.first_year = 1967}, "M/d/yy") == "1967-01-31 to 1970-01-31");
  CHECK(time_span({"1/31/98", "1/31/01", "1/31/99"}) == "1998-01-31 to 2001-01-31");
}

TEST_CASE("dotted dates have their day first, unless the rows' order says otherwise") {
  CHECK(time_span({"02.01.2024", "01.02.2024", "03.01.2024"}) == "2024-01-02 to 2024-02-01");
  check_refusal([] { time_span({"01.05.2024", "01.12.2024", "02.02.2024"}); }, {"--date-order mdy"});
}
