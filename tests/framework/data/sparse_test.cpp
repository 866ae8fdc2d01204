// Sparse files. The expected cells are those that the files were written from.
#include <fmt/core.h>

#include <foldwise/random.hpp>

#include "data/giveaways.hpp"
#include "framework/tables.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

constexpr Index sparse_width = 400;
using CellRows = std::vector<std::vector<double>>;

/// Rows with about five cells that are not 0. The first row fills the last column.
CellRows random_cells(Index rows, std::uint64_t seed = 1) {
  Random random(seed);
  CellRows cells(rows, std::vector<double>(sparse_width));
  for (std::vector<double>& row : cells) {
    for (int entry = 0; entry < 5; ++entry) row[random.below(sparse_width)] = std::round(64 * random.normal()) / 8;
  }
  cells[0].back() = 1;
  return cells;
}

/// The label is the row's parity.
std::string libsvm_text(const CellRows& cells) {
  std::string text;
  for (std::size_t row = 0; row < cells.size(); ++row) {
    text += std::to_string(row % 2);
    for (Index column = 0; column < sparse_width; ++column) {
      if (cells[row][column] != 0) text += fmt::format(" {}:{}", column + 1, cells[row][column]);
    }
    text += '\n';
  }
  return text;
}

CellRows cells_of(const Data& data) {
  CellRows cells;
  for (Index row = 0; row < data.row_count(); ++row) cells.push_back(features_of(data, row));
  return cells;
}

/// An id, a colour, 398 numbers and the class. Every tenth row is red and has a number.
std::string sparse_arff(const std::string& colours, int rows, const std::string& more_rows = {}) {
  std::string text = "@relation r\n@attribute id numeric\n@attribute colour " + colours + "\n";
  for (int column = 2; column < sparse_width; ++column) text += fmt::format("@attribute w{} numeric\n", column);
  const auto row = [](int index) {
    return fmt::format("{{0 {}{}{}}}", index + 1, index % 10 == 0 ? ", 1 red, 7 2.5" : "",
                       index % 2 == 0 ? "" : ", 400 b");
  };
  return lines_of(text + "@attribute class {a,b}\n@data", rows, row) + more_rows;
}

std::string colour_at(const Data& data, Index row) {
  return data.schema.features[0].levels[static_cast<Index>(data.features.at(row, 0))];
}

}  // namespace

TEST_CASE("the shape alone decides whether a LIBSVM file is held sparse") {
  for (const Index rows : {20, 300}) {
    const CellRows cells = random_cells(rows);
    const auto data = data_of(libsvm_text(cells), {});
    CHECK(data->features.is_sparse() == (rows == 300));
    CHECK(cells_of(*data) == cells);
  }
  CHECK(!data_of(libsvm_text(CellRows(300, std::vector<double>(sparse_width, 2))), {})->features.is_sparse());
}

TEST_CASE("sparse rows stay in order across the blocks that threads read") {
  const auto row = [](int index) {
    return fmt::format("{} {}:{}.00000000000000000000", index % 2, 1 + index % 999, index + 1);
  };
  const auto data = data_of(lines_of("# rows", 150'000, row), {});
  Index wrong = 0;
  for (Index index = 0; index < 150'000; ++index) {
    const Matrix::Entries entries = data->features.matrix().entries(index);
    wrong += entries.columns.size() != 1 || entries.columns[0] != index % 999 ||
             entries.values[0] != static_cast<double>(index + 1) ||
             data->targets[index] != static_cast<double>(index % 2);
  }
  CHECK(wrong == 0);
}

TEST_CASE("columns of a sparse file can be dropped, reordered, and given roles") {
  CellRows cells = random_cells(300);
  for (Index row = 0; row < 300; ++row) cells[row][1] = static_cast<double>(row % 3);
  const std::string text = libsvm_text(cells);

  const auto data = data_of(text, {.drop = {"x1"}, .weight = "x2", .sides = {"x3"}});
  CellRows expected;
  for (const std::vector<double>& row : cells) {
    if (row[1] != 0) expected.emplace_back(row.begin() + 3, row.end());
  }
  CHECK(cells_of(*data) == expected);
  CHECK((data->weights[0] == 1 && data->weights[1] == 2));

  const auto few = data_of(text, {.features = {"x400,x2"}, .categorical = {"x2"}});
  CHECK(!few->features.is_sparse());
  CHECK(few->schema.features[1].levels == std::vector<std::string>{"0", "1", "2"});
  CHECK((features_of(*few, 0) == std::vector{1.0, 0.0} && features_of(*few, 2) == std::vector{cells[2].back(), 2.0}));
}

TEST_CASE("a test file joins a training file whichever of them is sparse") {
  for (const auto& [own_rows, test_rows] : {std::pair{300, 300}, {300, 5}, {5, 300}}) {
    CellRows cells = random_cells(own_rows);
    const CellRows test = random_cells(test_rows, 2);
    const auto data = data_of(libsvm_text(cells), {}, libsvm_text(test));
    cells.insert(cells.end(), test.begin(), test.end());
    CHECK(data->features.is_sparse() == (own_rows == 300));
    CHECK(cells_of(*data) == cells);
  }
}

TEST_CASE("a sparse row may be out of order, and its zeros make no difference") {
  const auto data = data_of(libsvm_text(random_cells(300)) + "1 9:2 3:+1 5:0 # why\n1\t3:1.0  9:2e0\n", {});
  const Matrix::Entries entries = data->features.matrix().entries(300);
  CHECK(std::ranges::equal(entries.columns, std::vector{2, 8}));
  CHECK(std::ranges::equal(entries.values, std::vector{1.0, 2.0}));
  const Indices hashes = data->features.row_hashes(302);
  CHECK(hashes[300] == hashes[301]);
}

TEST_CASE("gaps in a sparse file are counted, dropped or refused") {
  const std::string text = libsvm_text(random_cells(300)) + "1 4:nan 5:-999\n? 4:?\n";
  const auto data = data_of(text, {}, {}, {.na = {"-999"}});
  CHECK(data->features.is_sparse());
  CHECK((data->missing_cells == 2 && data->schema.features[3].has_gaps && std::isnan(data->features.at(300, 4))));
  CHECK(data_of(text, {.missing = Missing::drop})->own_rows == 300);
  check_refusal([&] { data_of(text, {.missing = Missing::error}); }, {"line 301", "x4", "missing"});
  CHECK(std::isnan(data_of(text, {.task = TaskKind::regression}, {}, {.na = {"0.0"}})->features.at(150, 0)));
}

TEST_CASE("a broken cell of a sparse file is named, if its column is used") {
  const std::string text = libsvm_text(random_cells(300));
  check_refusal([&] { data_of(text + "1 7:4O\n", {}); }, {"line 301", "x7", "4O", "--na"});
  check_refusal([&] { data_of(text + "1 7:1,5\n", {}); }, {"line 301", "1,5"});
  check_refusal([&] { data_of(text + "1 7:1e999\n", {}); }, {"infinite"});
  check_refusal([&] { data_of(text + "1 7:1 2:1 7:2\n", {}); }, {"line 301", "index 7 appears twice"});
  check_refusal([&] { data_of(text + "1 7\n", {}); }, {"line 301", "index:value"});
  CHECK(data_of(text + "1 7:4O\n", {.drop = {"x7"}})->feature_count() == sparse_width - 1);
}

TEST_CASE("sparse ARFF keeps its categories sparse, and still has its id left out") {
  const auto data = data_of(sparse_arff("{white,blue,red}", 300, "{0 301, 1 ?}\n"), {});
  CHECK(data->features.is_sparse());
  CHECK(mentions(data->remarks.notes, "id (id)"));
  CHECK(data->schema.features[0].levels == std::vector<std::string>{"white", "red"});
  CHECK((colour_at(*data, 0) == "red" && colour_at(*data, 1) == "white" && std::isnan(data->features.at(300, 0))));
  CHECK((data->features.at(0, 6) == 2.5 && data->features.matrix().entries(1).values.empty()));
  check_refusal([] { data_of(sparse_arff("{white,red}", 300, "{1 pink}\n"), {}); }, {"line 704", "colour", "pink"});
}

TEST_CASE("what a sparse test file leaves out is its own first level") {
  const auto data = data_of(sparse_arff("{white,red}", 300), {}, sparse_arff("{green,red}", 300));
  CHECK((colour_at(*data, 300) == "red" && colour_at(*data, 301) == "green"));
  CHECK(mentions(data->remarks.warnings, "never saw in 270 rows"));
}

TEST_CASE("inspect counts the zeros that a sparse file leaves out") {
  const Inspection found = inspect(Scratch().write(sparse_arff("{white,blue,red}", 300)));
  CHECK(found.columns[0].type == "id");
  CHECK(found.columns[1].summary == "2 levels: red, white");
  CHECK((found.columns[7].name == "w7" && found.columns[7].summary == "0 to 2.5"));
  CHECK(found.head[1][1] == "white");
}

TEST_CASE("a sparse feature that gives the target away is found") {
  CellRows cells = random_cells(300);
  CHECK(giveaway_warning(*data_of(libsvm_text(cells), {})).empty());
  for (Index row = 0; row < 300; ++row) cells[row][76] = static_cast<double>(row % 2);
  CHECK(giveaway_warning(*data_of(libsvm_text(cells), {})).starts_with("The feature \"x77\" alone"));
}
