#include "framework/api/handles.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

Owned<fw_table> new_table() { return owned(fw_table_free, fw_table_new, "the flats"); }

/// Each column's cells, as numbers, words and nulls.
Json c_cells(const fw_table* table) {
  Json columns;
  const fw_column_visitor keep = [](void* self, const char* name, const double* cells, Index rows,
                                    const char* const* words, Index word_count) {
    for (const double cell : std::span(cells, rows)) {
      (*static_cast<Json*>(self))[name].push_back(std::isnan(cell) ? Json()
                                                  : word_count > 0 ? Json(words[static_cast<Index>(cell)])
                                                                   : Json(cell));
    }
  };
  require_ok(fw_table_read(table, nullptr, keep, &columns));
  return columns;
}

}  // namespace

TEST_CASE("each FW_NUMBER constant stands for its type") {
  const auto table = new_table();
  const std::array<std::uint64_t, 1> ones{~std::uint64_t{0}};
  const float single = 0.5;
  const double twice = 0.25;
  const std::vector<std::pair<fw_numbers, double>> cases{{{&twice, 1, FW_NUMBER_FLOAT64}, 0.25},
                                                         {{&single, 1, FW_NUMBER_FLOAT32}, 0.5},
                                                         {{"\xfe\x01", 1, FW_NUMBER_INT8}, -2},
                                                         {{"\xfe\xfe\x01", 1, FW_NUMBER_INT16}, -258},
                                                         {{"\0\0\0\xff\x01", 1, FW_NUMBER_INT32}, -0x1p24},
                                                         {{"\0\0\0\0\0\0\0\xff", 1, FW_NUMBER_INT64}, -0x1p56},
                                                         {{ones.data(), 1, FW_NUMBER_UINT8}, 255},
                                                         {{ones.data(), 1, FW_NUMBER_UINT16}, 65535},
                                                         {{ones.data(), 1, FW_NUMBER_UINT32}, 0x1p32 - 1},
                                                         {{ones.data(), 1, FW_NUMBER_UINT64}, 0x1p64}};
  Json expected;
  for (const auto& [numbers, value] : cases) {
    const std::string name = "type " + std::to_string(numbers.type);
    require_ok(fw_table_add_numbers(table.get(), name.c_str(), &numbers, nullptr));
    expected[name] = {value};
  }
  CHECK(c_cells(table.get()) == expected);
}

TEST_CASE("C's tables take every kind of column") {
  const auto table = new_table();
  const std::array<std::int16_t, 6> cells{1, 10, -1, 20, 0, 30};
  const fw_numbers codes{cells.data(), 3, FW_NUMBER_INT16, 4};
  const std::array<std::uint8_t, 3> gaps{0, 0, 1};
  const std::array<const char*, 3> words{"NA", "b", nullptr};
  const std::array names{"left", "right"};
  const std::array<double, 3> seconds{0, undefined, 86400};
  const std::array<double, 3> offsets{3600, 0, -3600};
  require_ok(fw_table_add_numbers(table.get(), "numbers", &codes, gaps.data()));
  require_ok(fw_table_add_words(table.get(), "words", nullptr, words.data(), 3));
  require_ok(fw_table_add_words(table.get(), "coded", &codes, words.data(), 2));
  require_ok(fw_table_add_categories(table.get(), "levels", &codes, words.data(), 2));
  require_ok(fw_table_add_dates(table.get(), "dates", seconds.data(), offsets.data(), 3));
  require_ok(fw_table_add_matrix(table.get(), names.data(), &codes, 2, 2));
  CHECK(c_cells(table.get()) == Json::parse(R"({
    "numbers": [1, -1, null], "words": [null, "b", null], "coded": ["b", null, null], "levels": ["b", null, "NA"],
    "dates": ["1970-01-01T01:00:00+01:00", null, "1970-01-01T23:00:00-01:00"],
    "left": [1, -1, 0], "right": [10, 20, 30]})"));
  const Json inspection = Json::parse(c_text(owned(fw_result_free, fw_table_inspect, table.get(), nullptr), "json"));
  CHECK(inspection["rows"] == 3);
  CHECK(inspection["columns"][4]["type"] == "date");
}

TEST_CASE("a data set of C tells its columns, and outlives its table") {
  auto table = new_table();
  const std::array<Index, 5> starts{0, 1, 2, 4, 4};
  const std::array<std::int32_t, 4> columns{0, 1, 0, 1};
  auto values = std::make_unique<std::array<double, 4>>(std::array<double, 4>{1, 1, 2, 2});
  const fw_matrix sparse{sizeof sparse, nullptr, 4, 2, {starts.data(), &starts[1], columns.data(), values->data()}};
  const std::array<double, 4> targets{3, 5, 16, 0};
  const fw_numbers y{targets.data(), 4, FW_NUMBER_FLOAT64, 8};
  require_ok(fw_table_add_numbers(table.get(), "y", &y, nullptr));
  require_ok(fw_table_add_unusable(table.get(), "photos", "lists"));
  require_ok(fw_table_add_sparse(table.get(), std::array{"a", "b"}.data(), &sparse));
  const auto dataset = c_dataset("fit", table.get(), R"({"target": "y", "drop": "photos"})");
  values.reset();
  table.reset();
  CHECK(Json::parse(text_from(fw_dataset_json, dataset.get())) == Json::parse(R"({
    "rows": 4, "target": "y", "classes": [], "features": ["a", "b"], "feature_columns": [2, 3],
    "open_columns": [2, 3]})"));
  const Json fitted = steady(c_text(c_study("fit", dataset.get(), R"({"model": "linear"})"), "json"));
  CHECK(fitted["coefficients"]["b"].get<double>() == near(5, 1e-6));
}

TEST_CASE("C's tables refuse faulty arguments, and stay as they were") {
  const auto table = new_table();
  const double one = 1;
  const fw_numbers numbers{&one, 1, FW_NUMBER_FLOAT64, 8};
  require_ok(fw_table_add_numbers(table.get(), "a", &numbers, nullptr));
  const auto add = [&](const fw_numbers& faulty) { return fw_table_add_numbers(table.get(), "b", &faulty, nullptr); };
  check_invalid(add({nullptr, 1}), "column \"b\" needs");
  check_invalid(add({&one, -1}), "column \"b\" needs");
  check_invalid(add({&one, 2}), "the flats has 1 row, but column \"b\" has 2");
  check_invalid(add({&one, 1, 10}), "FW_NUMBER");
  check_invalid(add({&one, 1, -1}), "FW_NUMBER");
  check_invalid(fw_table_add_numbers(nullptr, "b", &numbers, nullptr), "the table is NULL");
  check_invalid(fw_table_add_numbers(table.get(), "b", nullptr, nullptr), "is NULL");
  check_invalid(fw_table_add_words(table.get(), "b", nullptr, nullptr, 1), "the list of words is NULL");
  check_invalid(fw_table_add_words(table.get(), "b", &numbers, nullptr, -1), "below 0");
  check_invalid(fw_table_add_categories(table.get(), "b", nullptr, nullptr, 0), "is NULL");
  check_invalid(fw_table_add_dates(table.get(), "b", nullptr, nullptr, 1), "column \"b\" needs");
  check_invalid(fw_table_add_matrix(table.get(), nullptr, nullptr, 1, 8), "is NULL");
  check_invalid(fw_table_add_sparse(table.get(), nullptr, nullptr), "is NULL");
  check_invalid(fw_table_read(table.get(), nullptr, nullptr, nullptr), "is NULL");
  CHECK(c_cells(table.get()) == Json::parse(R"({"a": [1]})"));
}
