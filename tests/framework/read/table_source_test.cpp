#include <fmt/core.h>

#include "framework/tables.hpp"
#include "read/array_source.hpp"

using namespace foldwise;
using namespace foldwise::testing;

TEST_CASE("each column has one of four types") {
  const Table table = table_of(lines_of("dose,town,day,remark", 30, [](int row) {
    return fmt::format("{},{},2024-03-{:02},remark {}x", row * 0.5, row % 2 == 0 ? "Ulm" : "Bonn", row + 1, row);
  }));
  std::vector<ColumnType> types;
  for (Index column = 0; column < table.width(); ++column) types.push_back(table.columns[column].type);
  CHECK(types == std::vector{ColumnType::number, ColumnType::category, ColumnType::time, ColumnType::text});
}

TEST_CASE("a table keeps its cells, their text and their lines when its source and its file are gone") {
  Table table;
  {
    const Scratch scratch;
    const auto source = open_table(scratch.write("code,t\n01,a\n\nNA,\" b\"\n+1,a\nnone,a\n"), {}, Reading::whole);
    CHECK(source->header().names == std::vector<std::string>{"code", "t"});
    table = read_whole(*source, {.written = {0, 1}});
  }
  const TableColumn& code = table.columns[0];
  CHECK((code.cells[0] == 1 && code.cells[2] == 1 && std::isnan(code.cells[3])));
  CHECK(code.word(0) == "01");
  CHECK(!code.word(1));
  CHECK(code.word(2) == "+1");
  CHECK(code.word(3) == "none");
  CHECK(table.columns[1].word(1) == "b");
  CHECK(table.columns[1].written[1] == " b");
  CHECK(table.lines == Indices{2, 4, 5, 6});
}

TEST_CASE("written cells stay with their rows across the blocks that threads read") {
  const Scratch scratch;
  const auto file =
      scratch.write(lines_of("a,b", 70'000, [](int row) { return fmt::format("{:06},{}", row, row % 7); }));
  const Table table = read_whole(*open_table(file, {}, Reading::whole), {.written = {0}});
  Index wrong = 0;
  for (int row = 0; row < 70'000; ++row)
    wrong += table.columns[0].written[row] != fmt::format("{:06}", row) || table.columns[1].cells[row] != row % 7;
  CHECK(wrong == 0);
}

TEST_CASE("arrays become a table that owns a copy of them") {
  std::vector<double> features{1, undefined, 3, 4};
  const std::vector<double> targets{0.5, 7};
  ArraySource source({.features = {features.data(), 2, 2}, .targets = targets, .names = {"a", "target"}});
  const Table table = read_whole(source, {.written = {2}});
  features.assign(4, 0);
  CHECK(table.names == std::vector<std::string>{"a", "target", "target_"});
  CHECK(source.roles().target == "target_");
  CHECK((table.columns[0].cells[1] == 3 && table.columns[1].missing == 1));
  CHECK(table.columns[2].word(0) == "0.5");
  CHECK(table.place(1, 0) == "the arrays, row 2, column \"a\"");
}
