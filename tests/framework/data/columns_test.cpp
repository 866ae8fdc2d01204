// Free text, dates and side columns.
#include <fmt/core.h>

#include "data/giveaways.hpp"
#include "framework/tables.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

using Names = std::vector<std::string>;

/// `date -u -d 2024-02-01 +%s`, and the same for 2024-01-02.
constexpr double first_of_february = 1'706'745'600;
constexpr double second_of_january = 1'704'153'600;
constexpr double one_hour = 3600;

std::string mixed_table() {
  return lines_of("id,day,remark,code,x,y", 28, [](int row) {
    return fmt::format("{0},2024-02-{0:02},remark number {0},K{0}z,{1},{2}", row + 1, row * 7 % 5, row % 2);
  });
}

std::vector<Content> contents_of(const Data& data) {
  std::vector<Content> contents;
  for (const Feature& feature : data.schema.features) contents.push_back(feature.content);
  return contents;
}

std::string text_at(const Data& data, Index row, Index feature) {
  const double cell = data.features.at(row, feature);
  return std::isnan(cell) ? "?" : data.features.texts()[static_cast<Index>(cell)];
}

/// The last row's date, which is that of `test` if there is one.
double last_date(const Names& dates, const std::string& test = {}, const ReadOptions& options = {}) {
  const auto row = [&](int index) { return fmt::format("{},{}", dates[index], index % 2); };
  const auto data = data_of(lines_of("d,y", static_cast<int>(dates.size()), row), {.target = "y", .dates = {"d"}},
                            test.empty() ? "" : "d,y\n" + test + ",1\n", options);
  return data->features.at(data->row_count() - 1, 0);
}

}  // namespace

TEST_CASE("text and dates stay out unless they are asked for, and the note names the options") {
  const auto plain = data_of(mixed_table(), {.target = "y"});
  CHECK(plain->info().features == Names{"x"});
  CHECK(spelled(plain->remarks.notes[0])
            .ends_with("pass --text remark or --dates day, or name it in --features. If you will predict later dates, "
                       "pass --time day, so that the test rows are later too."));

  const auto asked = data_of(mixed_table(), {.target = "y", .text = {"remark"}, .dates = {"2"}});
  CHECK(asked->info().features == Names{"day", "remark", "x"});
  CHECK(contents_of(*asked) == std::vector{Content::date, Content::text, Content::plain});
  CHECK((asked->info().text_features == 1 && asked->info().date_features == 1));
  CHECK(asked->features.at(0, 0) == first_of_february);
  CHECK(text_at(*asked, 9, 1) == "remark number 10");
}

TEST_CASE("in --features, dates and prose are used as such, and codes and --categorical columns are categories") {
  const Names features{"day", "remark", "code"};
  const auto natural = data_of(mixed_table(), {.target = "y", .features = features});
  CHECK(contents_of(*natural) == std::vector{Content::date, Content::text, Content::plain});
  CHECK(natural->schema.features[2].levels.size() == 28);
  const auto declared = data_of(mixed_table(), {.target = "y", .features = features, .categorical = {"day,remark"}});
  CHECK(declared->info().categorical_features == 3);
}

TEST_CASE("free text is used when nothing else could be, and goes before an id but not before a year") {
  CHECK(data_of(mixed_table(), {.target = "y", .drop = {"x"}})->info().features == Names{"remark"});
  const auto row = [](int index) { return fmt::format("{0},so it was in {0},{1}", 1990 + index, index % 2); };
  CHECK(data_of(lines_of("year,remark,y", 30, row), {.target = "y"})->info().features == Names{"year"});
  check_refusal([] { data_of(mixed_table(), {.target = "y", .drop = {"x,id,remark"}}); }, {"--text code"});
}

TEST_CASE("a step without on= takes all the prose or dates that have no role, unless some were chosen") {
  const std::string table = lines_of("a,b,t,d,x,y", 25, [](int row) {
    return fmt::format("first {0}x,second {0}x,2024-01-{0:02},2023-03-{0:02},{1},{2}", row + 1, row % 3, row % 2);
  });
  CHECK(data_of(table, {.target = "y", .all_text = true})->info().features == Names{"a", "b", "x"});
  CHECK(data_of(table, {.target = "y", .text = {"b"}, .all_text = true})->info().features == Names{"b", "x"});
  CHECK(data_of(table, {.target = "y", .time = "t", .all_dates = true})->info().features == Names{"d", "x"});
}

TEST_CASE("--text reads numbers and levels as they were written, in a test file too") {
  const auto data = data_of("a,b,y\n007,red,0\n7.0,,1\nNA,red,1\n007,Red,0\n", {.target = "y", .text = {"a,b"}},
                            "b,a,y\n12,new one,1\n");
  Names cells;
  for (Index cell = 0; cell < 10; ++cell) cells.push_back(text_at(*data, cell / 2, cell % 2));
  CHECK(cells == Names{"007", "red", "7.0", "?", "?", "red", "007", "Red", "new one", "12"});
  CHECK(data->features.at(0, 0) == data->features.at(3, 0));
  CHECK(data->missing_cells == 2);
}

TEST_CASE("--missing drop leaves out the rows without their text or date") {
  const auto data = data_of("t,d,y\na b,2024-01-01,0\n,2024-01-02,1\nc d,-,1\ne f,,0\ng h,2024-01-05,1\n",
                            {.target = "y", .missing = Missing::drop, .text = {"t"}, .dates = {"d"}});
  CHECK(data->row_numbers == Indices{1, 5});
}

TEST_CASE("the index of a text is not taken for a number that gives the target away") {
  const auto row = [](int index) {
    return fmt::format("word {:03}x,{},{}", index, index * 37 % 101, index + 3 * (index * 37 % 101));
  };
  CHECK(giveaway_warning(*data_of(lines_of("t,x,y", 200, row), {.target = "y", .text = {"t"}})).empty());
}

TEST_CASE("the order of a training file's dates does not settle where a year of two digits stands") {
  const Names day_first{"13/01/2024", "14/01/2024"};
  check_refusal([&] { last_date(day_first, "24-02-01"); }, {"year first", "--date-order ymd"});
  CHECK(last_date(day_first, "01/02/24", {.date_order = "dmy"}) == first_of_february);
}

TEST_CASE("a date feature keeps the clock that was written, while --time goes by UTC") {
  const auto data = data_of("d,y\n2024-02-01T23:00+02:00,0\n2024-02-01T20:00-05:00,1\n",
                            {.target = "y", .time = "d", .dates = {"d"}});
  CHECK(data->features.at(0, 0) == first_of_february + 23 * one_hour);
  CHECK(data->times == std::vector{first_of_february + 21 * one_hour, first_of_february + 25 * one_hour});
  CHECK(last_date({"5|1|2024 01 +0100", "1|2|2024 23 -0800"}, "", {.delimiter = ",", .date_format = "d|M|yyyy HH Z"}) ==
        first_of_february + 23 * one_hour);
}

TEST_CASE("a further file's dates are read as the training file's were") {
  CHECK(last_date({"13/01/2024", "05/03/2024"}, "01/02/2024") == first_of_february);
  CHECK(last_date({"01/13/2024", "05/03/2024"}, "01/02/2024") == second_of_january);
  CHECK(last_date({"01/13/2024", "05/03/2024"}, "2024-02-01") == first_of_february);
  CHECK(last_date({"20240105", "20240106"}, "20240201") == first_of_february);
  CHECK(last_date({"01.2023", "03.2023"}, "02.2024", {.date_format = "MM.yyyy"}) == first_of_february);
  check_refusal([] { last_date({"01/13/2024", "05/03/2024"}, "13/01/2024"); }, {"13/01/2024", "month first"});
  check_refusal([] { last_date({"2024-01-13", "2024-03-05"}, "01/02/2024"); }, {"--date-order dmy"});
}

TEST_CASE("dates that are in order either way are enough for --time, but not for a feature") {
  const std::string table = "d,x,y\n23-01-01,1,0\n23-01-02,5,1\n23-01-03,2,0\n";
  CHECK(data_of(table, {.target = "y", .time = "d"})->times.size() == 3);
  check_refusal([&] { data_of(table, {.target = "y", .dates = {"d"}}); }, {"--date-order ymd"});
}

TEST_CASE("ARFF's strings and declared dates become features") {
  const auto data = data_of(
      "@relation r\n@attribute s string\n@attribute d date 'MM-dd-yy'\n@attribute y {a,b}\n@data\n"
      "'good film',02-01-24,a\n?,01-02-24,b\n",
      {.text = {"s"}, .dates = {"d"}}, "s,d,y\nbad film,2024-02-01,a\n");
  CHECK(data->features.column(1, Indices{0, 1, 2}) ==
        std::vector{first_of_february, second_of_january, first_of_february});
  CHECK((text_at(*data, 0, 0) == "good film" && text_at(*data, 1, 0) == "?"));
  CHECK(data->schema.features[1].date_form.format == "MM-dd-yy");
}

TEST_CASE("a column that does not suit --text or --dates is refused with the remedy") {
  const auto refuse = [](Roles roles, std::initializer_list<std::string_view> words) {
    roles.target = "y";
    check_refusal([&] { data_of(mixed_table(), roles); }, words);
  };
  refuse({.dates = {"x"}}, {"line 2", "not a date", "--date-format"});
  refuse({.text = {"y"}}, {"--text and --target"});
  refuse({.text = {"day"}, .dates = {"day"}}, {"--dates and --text"});
  refuse({.categorical = {"day"}, .dates = {"day"}}, {"--dates and --categorical"});
  refuse({.features = {"day"}, .time = "day"}, {"name it in --dates"});
  refuse({.text = {"x"}, .named_by = {{"x", "on= of the step text"}}}, {"holds numbers", "--text x"});
  check_refusal([] { last_date({"2024-01-01", "soon"}); }, {"line 3", "soon", "--na"});
}

TEST_CASE("a side column follows its rows, and is no feature unless --features names it") {
  const std::string table = "x,years,site,y\n1,2.5,Ulm,0\n2,9,Bonn,\n4,0.5,Bonn,1\n";
  const auto data = data_of(table, {.target = "y", .sides = {"2", "site"}}, "site,y,years,x\nJena,1,7,3\n");
  CHECK(data->info().features == Names{"x"});
  const Matrix::Sides sides = data->rows().sides;
  CHECK(std::vector{sides.named("2")[0], sides.named("2")[1], sides.named("2")[2]} == std::vector{2.5, 0.5, 7.0});
  const Matrix::Sides::View site = sides.named("site");
  Names sites;
  for (Index row = 0; row < 3; ++row) sites.emplace_back(site.levels[static_cast<Index>(site[row])]);
  CHECK(sites == Names{"Ulm", "Bonn", "Jena"});

  const auto both =
      data_of(table, {.target = "y", .features = {"years,x"}, .group = "site", .sides = {"years", "site"}});
  CHECK(features_of(*both, 1) == std::vector{0.5, 4.0});
  CHECK(both->sides.gather(Indices{0, 1}) == std::vector{2.5, 1.0, 0.5, 0.0});
  CHECK(with_probe_rows(*both, std::vector{1.0, 1.0})->rows().sides.named("years")[2] == 2.5);
}

TEST_CASE("a side column with a gap, an unknown one and the target are refused") {
  const std::string table = "x,years,y\n1,2,0\n5,,1\n4,3,1\n";
  check_refusal([&] { data_of(table, {.target = "y", .sides = {"years"}}); }, {"line 3", "years", "--missing drop"});
  CHECK(data_of(table, {.target = "y", .missing = Missing::drop, .sides = {"years"}})->row_numbers == Indices{1, 3});
  check_refusal([&] { data_of(table, {.target = "y", .sides = {"y"}}); }, {"names the target"});
  const Roles mistyped{.target = "y", .sides = {"yeras"}, .named_by = {{"yeras", "exposure= of the model glm"}}};
  check_refusal([&] { data_of(table, mistyped); }, {"exposure= of the model glm", "Did you mean years"});
}
