#include <foldwise/handles.h>

#include "framework/api/arrow_structs.hpp"
#include "framework/api/tables.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

template <class T>
Field numbers_as(const std::string& format, const std::vector<T>& values, const std::string& valid = "") {
  return {format, std::ssize(values), {bytes_of(values)}, valid};
}

template <class Offset = std::int32_t>
Field strings(const Words& words, const std::string& valid = "") {
  std::vector<Offset> offsets{0};
  Bytes text;
  for (const std::string& word : words) {
    text.insert(text.end(), word.begin(), word.end());
    offsets.push_back(static_cast<Offset>(text.size()));
  }
  return {sizeof(Offset) == 4 ? "u" : "U", std::ssize(words), {bytes_of(offsets), text}, valid};
}

/// Each long word lies two bytes into a buffer of its own.
Field string_views(const Words& words, const std::string& valid) {
  Field field{"vu", std::ssize(words), {{}}, valid};
  std::vector<std::int64_t> sizes;
  for (const std::string& word : words) {
    Bytes view = bytes_of<std::int32_t>({static_cast<int>(word.size()), 0, static_cast<int>(sizes.size()), 2});
    if (word.size() > 12) {
      const std::string padded = ".." + word;
      sizes.push_back(std::ssize(field.buffers.emplace_back(padded.begin(), padded.end())));
    }
    word.copy(view.data() + 4, word.size() > 12 ? 4 : 12);
    field.buffers[0].insert(field.buffers[0].end(), view.begin(), view.end());
  }
  field.buffers.push_back(bytes_of(sizes));
  return field;
}

Field coded(const std::vector<std::int8_t>& codes, const Field& dictionary, const std::string& valid = "") {
  Field field = numbers_as("c", codes, valid);
  field.dictionary = {dictionary};
  return field;
}

Field sliced(Field field, Index first, Index count) {
  field.offset = first;
  field.length = count;
  return field;
}

Field named(const std::string& name, Field field) {
  field.name = name;
  return field;
}

void add_stream(Producer& producer, const std::list<Field>& batches, InputTable& table, const char* error = nullptr) {
  ArrowArrayStream stream = producer.stream(batches.front(), batches, error);
  table.add_arrow(&stream);
}

/// The cells of one column that comes in these chunks.
std::string arrow_cells(const std::vector<Field>& chunks) {
  Producer producer;
  std::list<Field> batches;
  for (const Field& chunk : chunks) batches.push_back(batch_of({chunk}));
  InputTable table;
  add_stream(producer, batches, table);
  return cells_of(table).at("a");
}

}  // namespace

TEST_CASE("Arrow's numbers come with their signs, offsets and nulls") {
  const auto check_type = []<class T>(const char* format, T extreme, const std::string& text) {
    const Field field = numbers_as<T>(format, {0, 0, 0, 0, 0, 0, 0, 1, 2, extreme, 4}, "00000001011");
    CHECK(arrow_cells({sliced(field, 7, 3)}) == "1,," + text);
  };
  check_type("c", std::int8_t{-100}, "-100");
  check_type("C", std::uint8_t{200}, "200");
  check_type("s", std::int16_t{-30'000}, "-30000");
  check_type("S", std::uint16_t{60'000}, "60000");
  check_type("i", std::int32_t{-70'000}, "-70000");
  check_type("I", std::uint32_t{4'000'000'000}, "4000000000");
  check_type("l", std::int64_t{-5'000'000'000}, "-5000000000");
  check_type("L", std::uint64_t{10'000'000'000'000'000'000U}, "1e+19");
  check_type("f", 0.5F, "0.5");
  check_type("g", -0.25, "-0.25");
  CHECK(arrow_cells({{"n", 3}}) == ",,");
}

TEST_CASE("the offset of an Arrow batch adds to those of its columns") {
  Producer producer;
  const Field batch = sliced(batch_of({sliced(numbers_as<double>("g", {1, 2, 3, 4, 5}, "11101"), 1, 4),
                                       named("b", sliced(strings({"p", "q", "r", "s", "t", "u"}), 2, 4))}),
                             1, 3);
  ArrowSchema schema = producer.schema(batch);
  ArrowArray array = producer.array(batch);
  InputTable table;
  table.add_arrow(&schema, &array);
  CHECK(cells_of(table) == std::map<std::string, std::string>{{"a", "3,,5"}, {"b", "s,t,u"}});
}

TEST_CASE("Arrow's chunks lie end to end, across the blocks in which they are copied") {
  std::vector<Field> chunks;
  std::string expected;
  std::int64_t next = 0;
  for (const Index count : {0, 3, 20'000, 0, 1, 15'000}) {
    std::vector<std::int64_t> values;
    std::string valid;
    for (; std::ssize(values) < count; ++next) {
      values.push_back(next);
      valid += next % 7 == 3 ? '0' : '1';
      expected += (next > 0 ? "," : "") + (next % 7 == 3 ? "" : std::to_string(next));
    }
    chunks.push_back(numbers_as("l", values, valid));
  }
  CHECK((arrow_cells(chunks) == expected));
}

TEST_CASE("Arrow's three layouts of strings read alike") {
  const Words words{"skipped", "Zürich", "null", "twelve bytes", "thirteen byte", "", "and another long one"};
  for (const Field& field :
       {strings(words, "1101111"), strings<std::int64_t>(words, "1101111"), string_views(words, "1101111")}) {
    CHECK(arrow_cells({sliced(field, 1, 6), sliced(field, 1, 1)}) ==
          "Zürich,,twelve bytes,thirteen byte,,and another long one,Zürich");
  }
}

TEST_CASE("Arrow's booleans are bits") {
  CHECK(arrow_cells({{"b", 4, {bits_of("0000001001")}, "1111111101", 6}}) == "True,False,,True");
}

TEST_CASE("each Arrow chunk has a dictionary of its own") {
  CHECK(arrow_cells({coded({1, 0, 99}, strings({"a", "b"}), "110"),
                     sliced(coded({9, 0, 1, 2}, sliced(strings({"x", "NA", "null", "a"}, "1101"), 1, 3)), 1, 3),
                     coded({0}, strings({}), "0")}) == "b,a,,NA,,a,");
  CHECK(arrow_cells({coded({1, 0}, numbers_as<std::int64_t>("l", {5, (Index{1} << 60) + 1}))}) ==
        "1152921504606846977,5");
}

TEST_CASE("Arrow's times come in any unit, and follow their zone's clock") {
  const auto ticks = [](const char* format, const std::vector<std::int64_t>& values) {
    return arrow_cells({numbers_as(format, values)});
  };
  CHECK(arrow_cells({numbers_as<std::int32_t>("tdD", {19753, 0, -1}, "101")}) == "2024-01-31,,1969-12-31");
  CHECK(ticks("tdm", {1706659200'000}) == "2024-01-31");
  CHECK(ticks("tss:", {1706711400}) == "2024-01-31T14:30:00");
  CHECK(ticks("tsm:UTC", {1706711400'250}) == "2024-01-31T14:30:00.250000+00:00");
  CHECK(ticks("tsu:-03:30", {1706711400'000'001}) == "2024-01-31T11:00:00.000001-03:30");
  CHECK(ticks("tsn:Europe/Paris", {1706711400'000'000'000, 1722436200'000'000'000}) ==
        "2024-01-31T15:30:00+01:00,2024-07-31T16:30:00+02:00");
  CHECK(ticks("tDm", {-1500}) == "-1.5");
  CHECK(ticks("ttu", {60'500'000}) == "60.5");
  CHECK(arrow_cells({numbers_as<std::int32_t>("tts", {3600, 7})}) == "3600,7");
}

TEST_CASE("Arrow's decimals have a scale and a width") {
  CHECK(arrow_cells({{"d:30,2", 4, {bytes_of<std::int64_t>({9, 0, 125, 0, -50, -1, 7, 0, 0, 25})}, "11101", 1}}) ==
        "1.25,-0.5,," + cell_text(0x1p62));
  CHECK(arrow_cells({{"d:50,1,256", 1, {bytes_of<std::int64_t>({-15, -1, -1, -1})}}}) == "-1.5");
  CHECK(arrow_cells({numbers_as<std::int32_t>("d:5,-2,32", {-3, 4})}) == "-300,400");
}

TEST_CASE("64-bit group ids from Arrow stay apart") {
  Producer producer;
  Flats flats(6);
  constexpr std::int64_t big = std::int64_t{1} << 60;
  add_stream(producer,
             {batch_of({numbers_as<std::int64_t>("l", {big, big + 1})}),
              batch_of({numbers_as<std::int64_t>("l", {big + 2, big + 3, big, big + 4})})},
             flats.table);
  CHECK(read_dataset(flats.table, {.target = "y", .group = "a"}).info().groups == 5);
}

TEST_CASE("an Arrow column that no model can take is named when it is used") {
  const auto refusal = [](const Field& field, std::string_view content) {
    Producer producer;
    Flats flats(6);
    add_stream(producer, {batch_of({field})}, flats.table);
    check_refusal([&] { read_dataset(flats.table, {.target = "y"}); }, {"column \"a\"", content});
    CHECK(read_dataset(flats.table, {.target = "y", .drop = {"a"}}).info().rows == 6);
  };
  refusal({"+l", 6}, "lists");
  refusal({"+s", 6}, "records");
  refusal(coded({0, 0, 0, 0, 0, 0}, {"z", 1}), "bytes");
  refusal(numbers_as("tss:Mars/Olympus", Indices(6)), "Mars/Olympus");
}

TEST_CASE("a table releases each Arrow struct once, when it needs it no longer") {
  Producer producer;
  const Field batch = batch_of({numbers_as<double>("g", {1, 2}), named("b", coded({0, 0}, strings({"x"})))});
  {
    InputTable table;
    ArrowSchema schema = producer.schema(batch);
    ArrowArray array = producer.array(batch);
    table.add_arrow(&schema, &array);
    CHECK((schema.release == nullptr && array.release == nullptr));
    CHECK(producer.unreleased == 4);  // The batch, its two columns and the dictionary.
    check_refusal([&] { table.add_arrow(&schema, &array); }, {"was released"});
  }
  CHECK(producer.unreleased == 0);
  {
    InputTable table;
    add_stream(producer, {batch, batch}, table);
    CHECK(producer.unreleased == 8);
  }
  CHECK(producer.unreleased == 0);
}

TEST_CASE("Arrow data that are refused are released, and add no column") {
  Producer producer;
  Flats flats(2);
  const Field column = numbers_as<double>("g", {1, 2});
  const Field batch = batch_of({column});
  const auto refusal = [&](const std::list<Field>& batches, std::string_view words, const char* error = nullptr) {
    check_refusal([&] { add_stream(producer, batches, flats.table, error); }, {words});
  };
  refusal({column}, "no table");
  refusal({batch, batch}, "\"a\" has 4");
  refusal({batch}, "the disk is gone", "the disk is gone");
  refusal({batch, batch_of({column, column})}, "does not match its schema");
  refusal({batch_of({column, named("b", coded({0, 1}, strings({"x"})))})}, "\"b\" has the code 1");
  Field with_null_row = batch;
  with_null_row.valid = "10";
  refusal({with_null_row}, "whole rows");

  ArrowArray array = producer.array(batch);
  check_refusal([&] { flats.table.add_arrow(nullptr, &array); }, {"null"});
  ArrowSchema schema = producer.schema(batch);
  array = producer.array(batch);
  CHECK(fw_table_add_arrow(nullptr, &schema, &array) == FW_INVALID);
  ArrowArrayStream stream = producer.stream(batch, {batch});
  CHECK(fw_table_add_arrow_stream(nullptr, &stream) == FW_INVALID);

  CHECK(producer.unreleased == 0);
  CHECK(cells_of(flats.table).size() == 3);
}

TEST_CASE("an Arrow stream without batches has columns, and gives no predictions") {
  Producer producer;
  InputTable table;
  ArrowArrayStream stream =
      producer.stream(batch_of({named("area", {"g", 0}), named("town", coded({}, strings({}))), strings({})}), {});
  table.add_arrow(&stream);
  const FitResult fitted = fit(registry(), read_dataset(Flats().table, {.target = "y"}), {.models = {"linear"}});
  CHECK(predict(fitted.model.value(), table).values.empty());
}
