#include <fmt/core.h>

#include "data/diagnosis.hpp"
#include "framework/tables.hpp"

using namespace foldwise;
using namespace foldwise::testing;
using Names = std::vector<std::string>;
using Numbers = std::vector<double>;

TEST_CASE("ids, dates and free text are left out unless they are named") {
  const std::string file = lines_of("PassengerId,n,day,name,age,town,y", 30, [](int row) {
    return fmt::format("{},{},2024-01-{:02},person {}x,{},{},{}", row * 7 % 30, row + 5, row + 1, row, row * 11 % 30,
                       row % 2 == 0 ? "Ulm" : "Bonn", row * 0.5);
  });
  const auto data = data_of(file, {.target = "y"});
  CHECK(data->info().features == Names{"age", "town"});
  CHECK(mentions(data->remarks.notes, "PassengerId (id), n (id), day (date) and name (free text)"));
  CHECK(data_of(file, {.target = "7", .features = {"n,age"}})->info().features == Names{"n", "age"});
  CHECK(data_of(file + ",,,,-,,\n", {.target = "y"})->info().features == Names{"age", "town"});
  CHECK(data_of("x,y\n1,5\n2,3\n3,9\n", {.target = "y"})->info().features == Names{"x"});
}

TEST_CASE("the positive class is the affirmative one, else the rarer") {
  CHECK(data_of("x,y\n1,yes\n3,yes\n2,no\n", {.target = "y"})->schema.classes == Names{"no", "yes"});
  CHECK(data_of("x,y\n1,+1\n3,+1\n2,-1\n", {.target = "y"})->schema.classes == Names{"-1", "+1"});
  CHECK(data_of("x,y\n1,b\n3,a\n2,b\n", {.target = "y"})->schema.classes == Names{"b", "a"});
  CHECK(data_of("x,y\n1,b\n3,a\n2,b\n", {.target = "y", .positive = "b"})->targets == Numbers{1, 0, 1});
  CHECK(data_of("x,y\n1,10\n3,9\n2,2\n", {.target = "y", .task = TaskKind::classification})->schema.classes ==
        Names{"2", "9", "10"});
  check_refusal([] { data_of("x,y\n1,a\n3,a\n", {.target = "y"}); }, {"one class"});
}

TEST_CASE("rare spellings are merged, and common ones kept apart") {
  const auto levels = [](int odd) {
    return data_of(
               lines_of("c,y", 20, [&](int row) { return fmt::format("{},{}", row < odd ? "AA" : "Aa", row * 0.5); }),
               {.target = "y"})
        ->schema.features[0]
        .levels;
  };
  CHECK(levels(3) == Names{"Aa"});
  CHECK(levels(4) == Names{"AA", "Aa"});
}

TEST_CASE("letter case is folded in every script") {
  const auto data = data_of(
      lines_of("c,y", 20, [](int row) { return fmt::format("{},{}", row < 2 ? "ŁÓDŹ ЁЛКА" : "łódź ёлка", row * 0.5); }),
      {.target = "y"});
  CHECK(data->schema.features[0].levels == Names{"łódź ёлка"});
}

TEST_CASE("every dropped row is counted") {
  const std::string file = "x,w,y\n1,1,0.5\n,1,1.5\n3,0,2.5\n5,1,\n9,2,4\n7,1,6\n";
  const auto data = data_of(file, {.target = "y", .weight = "w", .missing = Missing::drop});
  CHECK(data->row_numbers == Indices{1, 5, 6});
  for (const char* why : {"with no target", "with weight 0", "with a missing feature"})
    CHECK(mentions(data->remarks.notes, why));
  check_refusal([&] { data_of(file, {.target = "y", .missing = Missing::error}); }, {"line 3", "\"x\""});
  check_refusal([] { data_of("x,w,y\n1,-1,0\n4,1,1\n", {.target = "y", .weight = "w"}); }, {"line 2", "negative"});
}

TEST_CASE("a test file is matched by name and read with the training file's levels") {
  const auto data = data_of("u,c,y\n1,01,0.5\n5,b,1.5\n2,c,3\n", {.target = "y"}, "y,extra,C,u\n9,x,01,7\n8,x,2,\n");
  CHECK(data->targets == Numbers{0.5, 1.5, 3, 9, 8});
  CHECK(data->schema.features[1].levels == Names{"01", "b", "c", "2"});
  CHECK(features_of(*data, 3) == Numbers{7, 0});
  CHECK(data->schema.features[0].has_gaps);
  CHECK(mentions(data->remarks.warnings, "never saw"));
  check_refusal([] { data_of("u,y\n1,0\n5,1\n", {.target = "y"}, "v,y\n1,0\n"); }, {"test.csv", "\"u\""});
  check_refusal([] { data_of("u,y\n1,0\n5,1\n", {.target = "y"}, "u,y\nabc,0\n"); }, {"test.csv", "line 2", "abc"});
  check_refusal([] { data_of("u,y\n1%,0\n5%,1\n", {.target = "y"}, "u,y\n3,0\n"); }, {"unit"});
}

TEST_CASE("day and month are told apart, or the run stops") {
  const std::string unsure = "t,x,y\n01/02/2024,1,0\n02/01/2024,5,1\n";
  check_refusal([&] { data_of(unsure, {.target = "y", .time = "t"}); }, {"01/02/2024", "--date-order"});
  const auto by_month = data_of(unsure, {.target = "y", .time = "t"}, {}, {.date_order = "mdy"});
  CHECK(by_month->times[1] - by_month->times[0] == 30 * 86400);
  const auto by_day = data_of(unsure + "13/01/2024,2,1\n", {.target = "y", .time = "t"});
  CHECK(by_day->times[0] - by_day->times[1] == 30 * 86400);
}

TEST_CASE("groups keep long ids apart, and duplicates link groups") {
  const auto ids = data_of("g,x,y\n9007199254740993,1,0\n9007199254740992,5,1\n", {.target = "y", .group = "g"});
  CHECK(ids->groups[0] != ids->groups[1]);
  const auto linked =
      data_of("g,x,y\na,1,0\nb,1,1\nb,2,0\nc,3,1\n", {.target = "y", .group = "g", .group_duplicates = true});
  CHECK((linked->groups[0] == linked->groups[2] && linked->groups[0] != linked->groups[3]));
  check_refusal([] { data_of("g,f,x,y\na,1,1,0\na,2,5,1\n", {.target = "y", .group = "g", .fold = "f"}); },
                {"line 3", "fold"});
}

TEST_CASE("duplicates and splits are warned of, and honest features are not") {
  const auto warnings = [](const std::string& header, const auto& row) {
    return diagnose(*data_of(lines_of(header, 100, row), {.target = "y"}));
  };
  CHECK(warnings("x,y", [](int row) { return fmt::format("{},{}", row * 37 % 101, row % 2); }).empty());

  CHECK(mentions(warnings("x,y", [](int row) { return fmt::format("{},{}", row % 45, row % 45 % 2); }),
                 "55 duplicate rows"));
  CHECK(mentions(warnings("is_train,y", [](int row) { return fmt::format("{},{}", row * 37 % 101, row % 2); }),
                 "named like a split"));
}

TEST_CASE("a further file inherits the decimal mark only with the delimiter") {
  const std::string commas = "u;y\n1,5;0\n7;1\n";
  CHECK(data_of(commas, {.target = "y"}, "u;y\n1,125;0\n")->features.at(2, 0) == 1.125);
  CHECK(data_of(commas, {.target = "y"}, "u,y\n1.125,0\n")->features.at(2, 0) == 1.125);
  check_refusal([] { data_of("u,y\n1.5,0\n7,1\n", {.target = "y"}, "u;y\n1,125;0\n"); }, {"--decimal"});
  check_refusal([] { data_of("a,A,y\n1,5,0\n7,2,1\n", {.target = "y"}, "a,y\n1,0\n"); }, {"\"A\""});
}

TEST_CASE("numbers as levels keep their words, and tell of spellings that merge") {
  CHECK(data_of("x,y\n1,none\n5,1\n2,2\n", {.target = "y", .categorical = {"y"}})->schema.classes ==
        Names{"1", "2", "none"});
  CHECK(mentions(data_of("x,y\n1,1.1\n5,1.10\n2,1.2\n", {.target = "y"})->remarks.warnings, "1.1 and 1.10"));
  const auto assessed = data_of("p,y\na,a\nc,b\n", {.target = "y", .predictions = {"p"}});
  CHECK(assessed->schema.classes == Names{"a", "b", "c"});
}

TEST_CASE("features keep their values when rows are dropped and columns reordered") {
  std::string file = "a,b,c,d,y\n";
  for (int row = 0; row < 40; ++row) {
    for (int column = 0; column < 4; ++column) file += std::to_string(10 * row + column) + ".5,";
    file += row == 7 ? "\n" : std::to_string(row % 5) + ".5\n";
  }
  const auto data = data_of(file, {.target = "y", .features = {"d,a,c,b"}});
  REQUIRE(data->row_count() == 39);
  for (Index row = 0; row < 39; ++row) {
    const double base = 10 * static_cast<double>(row < 7 ? row : row + 1) + 0.5;
    CHECK(features_of(*data, row) == std::vector{base + 3, base, base + 2, base + 1});
  }
}

TEST_CASE("a column with another decimal mark than the file's is warned of, unless it is taken as categories") {
  const std::string file = "ticked,x,y\n\"1,3\",0.5,1.5\n2,0.25,2.5\n\"1,30\",1,4\n";
  CHECK(mentions(data_of(file, {.target = "y"})->remarks.warnings, "\"1,3\" is read with a decimal comma"));
  const auto listed = data_of(file, {.target = "y", .categorical = {"ticked"}});
  CHECK(listed->schema.features[0].levels == Names{"1,3", "1,30", "2"});
  CHECK(listed->remarks.warnings.empty());
  CHECK(mentions(data_of("code;y\n1.3;1,5\n2.1;2,5\n4;3\n", {.target = "y"})->remarks.warnings,
                 "\"1.3\" is read with a decimal point"));
  CHECK(mentions(data_of("ticked,y\n\"1,3\",1.234\n2,2.345\n5,3\n", {.target = "y"})->remarks.warnings,
                 "\"1.234\" is read as thousands"));
}

TEST_CASE("full-width letters and invisible marks make no new level, and a full stop is warned of") {
  const auto with = [](const std::string& odd) {
    return data_of(
        lines_of("c,y", 20, [&](int row) { return fmt::format("{},{}", row == 3 ? odd : "Ulm", row * 0.5); }),
        {.target = "y"});
  };
  CHECK(with("\uFF35\uFF4C\uFF4D")->schema.features[0].levels == Names{"Ulm"});
  CHECK(with("Ulm\u200B")->schema.features[0].levels == Names{"Ulm"});
  CHECK(mentions(with("Ulm.")->remarks.warnings, "\"Ulm.\" beside \"Ulm\""));
}

TEST_CASE("the times of a test file are read in the order that the training file proved") {
  const auto test_time = [](const std::string& training_day, const std::string& test_day) {
    return data_of("t,x,y\n" + training_day + ",1,0\n" + training_day + ",5,1\n", {.target = "y", .time = "t"},
                   "t,x,y\n" + test_day + ",2,0\n")
        ->times.back();
  };
  constexpr double first_of_february = 1'706'745'600;  // date -ud 2024-02-01 +%s
  CHECK(test_time("01.31.2024", "02.01.2024") == first_of_february);
  CHECK(test_time("31/01/2024", "01/02/2024") == first_of_february);
  CHECK(test_time("01/31/2024", "13/02/2024") == first_of_february + 12 * 86'400);
  check_refusal([&] { test_time("2024-01-31", "01/02/2024"); }, {"--date-order"});
}

TEST_CASE("duplicates are not warned of where a few values leave no room for anything else") {
  const auto row = [](int number) { return fmt::format("{},{}", number % 3, number % 2); };
  CHECK(diagnose(*data_of(lines_of("x,y", 60, row), {.target = "y"})).empty());
  CHECK(mentions(diagnose(*data_of(lines_of("x,y", 59, row), {.target = "y"})), "53 duplicate rows"));
}
