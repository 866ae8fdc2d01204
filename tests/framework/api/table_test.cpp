#include <cstring>

#include "framework/api/tables.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

double wavy(Index row) { return std::sin(static_cast<double>(row * row)); }

/// Dense rows, and the same without their zeros.
struct Compressed {
  Compressed(const std::vector<double>& cells, Index columns) : width(columns) {
    for (Index cell = 0; cell < std::ssize(cells); ++cell) {
      if (cells[cell] != 0) {
        places.push_back(static_cast<std::int32_t>(cell % width));
        values.push_back(cells[cell]);
      }
      if ((cell + 1) % width == 0) starts.push_back(std::ssize(values));
    }
  }

  [[nodiscard]] Matrix matrix() const {
    return {nullptr, std::ssize(starts) - 1, width, {starts.data(), starts.data() + 1, places.data(), values.data()}};
  }

  Index width;
  Indices starts{0};
  std::vector<std::int32_t> places;
  std::vector<double> values;
};

}  // namespace

TEST_CASE_TEMPLATE("a table takes numbers of any type, at any stride", T, double, float, std::int8_t, std::int16_t,
                   std::int32_t, std::int64_t, std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t) {
  const T extreme = std::is_floating_point_v<T> ? static_cast<T>(-0.25)
                    : std::is_signed_v<T>       ? std::numeric_limits<T>::min()
                                                : std::numeric_limits<T>::max();
  const std::string text = cell_text(static_cast<double>(extreme));
  const std::array<T, 5> numbers{1, 2, extreme, 4, 5};
  std::array<char, 1 + sizeof numbers> unaligned{};
  std::memcpy(unaligned.data() + 1, numbers.data(), sizeof numbers);
  const std::array<std::uint8_t, 3> gaps{0, 7, 0};

  InputTable table;
  table.add_numbers("plain", 3, numbers.data());
  table.add_numbers("alternate", 3, {numbers.data(), 2});
  table.add_numbers("backward", 3, {&numbers[4], -1});
  table.add_numbers("repeated", 3, {numbers.data(), 0});
  table.add_numbers("unaligned", 3, {unaligned.data() + 1, NumberView::type_of<T>(), sizeof(T)});
  table.add_numbers("gappy", 3, numbers.data(), gaps.data());
  auto cells = cells_of(table);
  CHECK(cells["plain"] == "1,2," + text);
  CHECK(cells["alternate"] == "1," + text + ",5");
  CHECK(cells["backward"] == "5,4," + text);
  CHECK(cells["repeated"] == "1,1,1");
  CHECK(cells["unaligned"] == "1,2," + text);
  CHECK(cells["gappy"] == "1,," + text);
}

TEST_CASE("a matrix may lie by rows or by columns") {
  const std::array<float, 6> cells{1, 2, 3, 4, 5, 6};
  InputTable table;
  table.add_matrix(2, 3, {cells.data(), 3}, sizeof(float));
  table.add_matrix(2, 2, cells.data(), 2 * sizeof(float), {"a", "b"});
  CHECK(cells_of(table) ==
        std::map<std::string, std::string>{{"x1", "1,4"}, {"x2", "2,5"}, {"x3", "3,6"}, {"a", "1,2"}, {"b", "3,4"}});
  check_refusal([&] { table.add_matrix(2, 2, cells.data(), 4, {"c"}); }, {"1 names for 2"});
}

TEST_CASE("strings have the gaps of a file, but categories only those of their codes") {
  const std::array<int, 4> codes{1, -1, 0, 2};
  const std::array<double, 4> numbers{1, -999, undefined, 2};
  InputTable table;
  table.add_words("words", Words{" b ", "", "NA", "c"});
  table.add_words("coded", 4, codes.data(), {"NA", "b", "c"});
  table.add_categories("levels", 4, codes.data(), {"NA", "b", "c", "unused"});
  table.add_numbers("numbers", 4, numbers.data());
  auto cells = cells_of(table, {.na = {"-999"}});
  CHECK(cells["words"] == "b,,,c");
  CHECK(cells["coded"] == "b,,,c");
  CHECK(cells["levels"] == "b,,NA,c");
  CHECK(cells["numbers"] == "1,,,2");
}

TEST_CASE("a code without a word is refused") {
  for (const double code : {2.0, 0.5}) {
    InputTable table;
    table.add_categories("town", 1, &code, {"a", "b"});
    check_refusal([&] { cells_of(table); }, {"\"town\"", "code " + cell_text(code)});
  }
}

TEST_CASE("a few numbers in strings stay categories, and many are numbers") {
  Flats flats;
  flats.table.add_words("zip", column_of(60, [](Index row) { return row % 2 == 0 ? "0800" : "3011"; }));
  flats.table.add_words("price", column_of(60, [](Index row) { return cell_text(wavy(row)); }));
  const Inspection inspection = inspect(flats.table);
  CHECK(inspection.columns[3].type == "categorical");
  CHECK(inspection.columns[4].type == "numeric");
}

TEST_CASE("words, gaps and roles in memory give the result of a file") {
  Flats flats;
  flats.numbers("age", column_of(60, [](Index row) { return row % 7 == 0 ? undefined : wavy(row); }));
  flats.words("heating", column_of(60, [](Index row) { return std::array{"gas", "", "oil", "NA", "gas"}[row % 5]; }));
  flats.words("owner", column_of(60, [](Index row) { return "o" + std::to_string(row % 12); }));
  flats.numbers("floor", column_of(60, [](Index row) { return row % 4; }));
  flats.numbers("share", column_of(60, [](Index row) { return 1 + row % 5; }));

  CHECK(check_alike(flats, {.target = "y"}).data.missing_cells == 9 + 24);
  CHECK(check_alike(flats, {.target = "y", .drop = {"age"}, .categorical = {"floor"}}).data.categorical_features == 4);
  CHECK(check_alike(flats, {.target = "y", .group = "owner", .weight = "share"}).data.groups == 12);
  CHECK(check_alike(flats, {.target = "y", .fold = "floor"}).plan.splits == 4);
  CHECK(check_alike(flats, {.target = "y", .missing = Missing::drop}).data.rows == 30);
  CHECK(check_alike(flats, {.target = "town", .features = {"y", "area"}}).data.classes.size() == 3);
  CHECK(check_alike(flats, {.target = "floor", .task = TaskKind::classification}).data.classes.size() == 4);
  CHECK(check_alike(flats, {.target = "y"}, {.models = {"glm:family=poisson:exposure=share"}}).data.sides ==
        Words{"share"});
}

TEST_CASE("categories serve in any role, whatever the order of their levels") {
  Flats flats;
  const auto codes = column_of(60, [](Index row) { return row / 2 % 6; });
  const Words levels{"f", "b", "a", "e", "d", "c", "unused"};
  flats.table.add_categories("kind", 60, codes.data(), levels);
  flats.in_file("kind", column_of(60, [&](Index row) { return levels[row / 2 % 6]; }));
  CHECK(check_alike(flats, {.target = "y"}).data.categorical_features == 2);
  CHECK(check_alike(flats, {.target = "kind"}).data.classes.size() == 6);
  CHECK(check_alike(flats, {.target = "y", .group = "kind"}).data.groups == 6);
  CHECK(check_alike(flats, {.target = "y", .fold = "kind"}).plan.splits == 6);
}

TEST_CASE("free text in memory gives the result of a file") {
  Flats flats;
  flats.words("advert", column_of(60, [](Index row) {
                return "a " + std::string(row % 3 == 2 ? "sunny" : "dark") + " flat with view number " +
                       std::to_string(row);
              }));
  CHECK(check_alike(flats, {.target = "y", .text = {"advert"}}).data.text_features == 1);
}

TEST_CASE("dates keep their own clocks, and their fractions of a second") {
  const std::array<double, 4> seconds{1706711400, 1706711400.25, -86400, undefined};
  const std::array<double, 4> offsets{7200, -12600, 0, 0};
  InputTable table;
  table.add_dates("plain", 4, seconds.data());
  table.add_dates("zoned", 4, seconds.data(), offsets.data());
  auto cells = cells_of(table);
  CHECK(cells["plain"] == "2024-01-31T14:30:00,2024-01-31T14:30:00.250000,1969-12-31,");
  CHECK(cells["zoned"] == "2024-01-31T16:30:00+02:00,2024-01-31T11:00:00.250000-03:30,1969-12-31T00:00:00+00:00,");
}

TEST_CASE("dates in memory are times or features, as those of a file are") {
  Flats flats(28);
  // From 2024-01-31T23:00Z, which is already in February two hours to the east.
  const auto seconds = column_of(28, [](Index row) { return 1706742000 + 86400 * row; });
  const std::vector<double> offsets(28, 7200);
  flats.table.add_dates("day", 28, seconds.data(), offsets.data());
  flats.in_file("day", column_of(28, [](Index row) {
                  return (row < 9 ? "2024-02-0" : "2024-02-") + std::to_string(row + 1) + "T01:00:00+02:00";
                }));
  CHECK(check_alike(flats, {.target = "y", .time = "day"}).data.timed);
  CHECK(check_alike(flats, {.target = "y", .dates = {"day"}}).data.date_features == 1);
  CHECK(check_alike(flats, {.target = "y", .group = "day"}).data.groups == 28);
  CHECK(check_alike(flats, {.target = "y"}).data.features == Words{"area", "town"});

  // These options are for the dates that are text.
  for (const ReadOptions& options : {ReadOptions{.date_order = "dmy"}, ReadOptions{.date_format = "MM.yyyy"}}) {
    CHECK(read_dataset(flats.table, {.target = "y", .time = "day"}, options).info().first_time ==
          read_dataset(flats.table, {.target = "y", .time = "day"}).info().first_time);
    CHECK(read_dataset(flats.table, {.target = "y", .dates = {"day"}}, options).info().date_features == 1);
  }
}

TEST_CASE("group ids that a double cannot tell apart stay apart") {
  Flats flats;
  std::vector<std::int64_t> ids;
  for (Index row = 0; row < 60; ++row) ids.push_back((Index{1} << 60) + row % 10);
  flats.table.add_numbers("id", 60, ids.data());
  flats.in_file("id", column_of(60, [&](Index row) { return std::to_string(ids[row]); }));
  CHECK(check_alike(flats, {.target = "y", .group = "id"}).data.groups == 10);
}

TEST_CASE("a test table matches by name, and may be a file while the other is not") {
  const Flats flats;
  Twins test;
  test.numbers("y", {120, 340, 60}).words("town", {"Bern", "Chur", "Aarau"}).numbers("area", {10, 20, 30});
  CHECK(check_alike(flats, {.target = "y"}, {.models = {"linear"}}, &test).models[0].error == near(0, 1e-9));

  const InputTable test_file = test.file();
  for (const Dataset& data : {read_dataset(flats.table, {.target = "y"}, {}, &test_file),
                              read_dataset(flats.file(), {.target = "y"}, {}, &test.table)})
    CHECK(compare(registry(), data, {.models = {"linear"}}).models[0].error == near(0, 1e-9));
}

TEST_CASE("rows that are dropped leave the others intact, whatever the mix of words and numbers") {
  for (const Index period : {1, 2, 3, 10}) {
    for (const Index word_columns : {1, 2, 5}) {
      for (const Index number_columns : {0, 1, 4}) {
        INFO("every ", period, " of ", word_columns, " and ", number_columns);
        Twins twins;
        for (Index column = 0; column < word_columns; ++column) {
          twins.words("w" + std::to_string(column),
                      column_of(300, [&](Index row) { return wavy(row + column) > 0 ? "up" : "down"; }));
        }
        for (Index column = 0; column < number_columns; ++column)
          twins.numbers("n" + std::to_string(column), column_of(300, [&](Index row) { return wavy(row + column); }));
        // The first rows are kept, since those would overwrite the ones that are still to be read.
        twins.numbers("y", column_of(300, [&](Index row) { return row < 300 / period ? wavy(row) : undefined; }));
        CHECK(check_alike(twins, {.target = "y"}, {.split = "kfold:k=2"}).data.rows == 300 / period);
      }
    }
  }
}

TEST_CASE("sparse rows give the predictions of dense ones") {
  constexpr Index rows = 1500;  // More than one block of them.
  constexpr Index width = 40;
  auto cells = column_of(rows * width, [](Index cell) { return cell % 23 == 0 ? std::round(3 * wavy(cell)) : 0; });
  Roles roles{.target = "y"};
  SUBCASE("as they are") {}
  SUBCASE("with gaps") { cells[5] = cells[1200 * width + 7] = undefined; }
  SUBCASE("with rows dropped for gaps") {
    cells[5] = cells[1200 * width + 7] = undefined;
    roles.missing = Missing::drop;
  }
  SUBCASE("with a column of categories") { roles.categorical = {"x3"}; }
  SUBCASE("with the target among them") { roles = {.target = "x4", .task = TaskKind::regression}; }

  const Compressed compressed(cells, width);
  const auto numbers = column_of(rows, wavy);
  const auto targets = column_of(rows, [](Index row) { return wavy(row) + wavy(row + 1); });
  const auto study = [&](bool is_sparse) {
    InputTable table;
    table.add_numbers("before", rows, numbers.data());
    is_sparse ? table.add_sparse(compressed.matrix()) : table.add_matrix(rows, width, {cells.data(), width}, 8);
    table.add_words("after", column_of(rows, [](Index row) { return row % 2 == 0 ? "even" : "odd"; }));
    table.add_numbers("y", rows, targets.data());
    const FitResult result = fit(registry(), read_dataset(table, roles), {.models = {"ridge:lambda=1"}});
    return std::pair(result.data, predict(result.model.value(), table).values);
  };
  const auto [dense_info, expected] = study(false);
  const auto [info, found] = study(true);
  CHECK(info.rows == dense_info.rows);
  CHECK(info.features == dense_info.features);
  CHECK(info.missing_cells == dense_info.missing_cells);
  CHECK(std::ranges::equal(found, expected, [](double one, double other) { return std::abs(one - other) < 1e-5; }));
}

TEST_CASE("faulty sparse rows are refused") {
  Compressed compressed({1, 2, 0, 0, 3, 4}, 3);
  const auto refusal = [&](std::initializer_list<std::string_view> words) {
    InputTable table;
    table.add_sparse(compressed.matrix());
    check_refusal([&] { read_dataset(table, {.target = "x1"}); }, words);
  };
  for (const auto& places : std::vector<std::vector<std::int32_t>>{{0, 1, 2, 1}, {0, 1, 1, 1}, {0, 1, 1, 3}}) {
    compressed.places = places;
    refusal({"row 2", "must rise"});
  }
  compressed.places = {0, 1, 1, 2};
  compressed.values[3] = infinity;
  refusal({"row 2", "\"x3\"", "infinite"});

  InputTable table;
  Matrix without_columns = compressed.matrix();
  without_columns.columns = 0;
  check_refusal([&] { table.add_sparse(without_columns); }, {"at least one column"});
  table.add_sparse(compressed.matrix());
  check_refusal([&] { table.add_sparse(compressed.matrix()); }, {"one matrix"});
  check_refusal([&] { cells_of(table); }, {"sparse"});
}

TEST_CASE("only to use an unusable column is an error") {
  Flats flats;
  flats.table.add_unusable("photos", "lists");
  check_refusal([&] { read_dataset(flats.table, {.target = "y"}); }, {"\"photos\"", "lists", "--drop"});
  check_refusal([&] { read_dataset(flats.table, {.target = "photos"}); }, {"\"photos\"", "lists"});
  check_refusal([&] { read_dataset(flats.table, {.target = "y", .group = "photos"}); }, {"\"photos\"", "lists"});
  CHECK(read_dataset(flats.table, {.target = "y", .drop = {"photos"}}).info().features == Words{"area", "town"});
  CHECK(read_dataset(flats.table, {.target = "y", .features = {"area"}}).info().rows == 60);
}

TEST_CASE("a faulty table is refused by the name of its column") {
  Flats flats;
  const auto read = [&] { read_dataset(flats.table, {.target = "y"}); };
  SUBCASE("rows of unequal length") {
    check_refusal([&] { flats.table.add_words("short", Words(59, "a")); }, {"60 rows", "\"short\" has 59"});
    CHECK(cells_of(flats.table).size() == 3);
  }
  SUBCASE("one name twice") {
    flats.table.add_words(" town", Words(60, "a"));
    check_refusal(read, {"two columns named \"town\""});
  }
  SUBCASE("an infinite number") {
    flats.numbers("age", column_of(60, [](Index row) { return row == 41 ? -infinity : wavy(row); }));
    check_refusal(read, {"row 42", "\"age\"", "infinite"});
  }
  SUBCASE("a further column for a file") {
    check_refusal([&] { flats.file().add_words("more", Words(60, "a")); }, {"is a file"});
  }
}

TEST_CASE("a table without rows or columns makes no data set") {
  check_refusal([] { read_dataset(InputTable("the void"), {.target = "y"}); }, {"the void has no columns"});
  const Flats none(0);
  check_refusal([&] { read_dataset(none.table, {.target = "y"}); }, {"the table has no rows"});
  check_refusal([&] { read_dataset(Flats().table, {.target = "y"}, {}, &none.table); }, {"the table has no rows"});
  CHECK(inspect(none.table).columns.size() == 3);
}
