#include <foldwise/handles.h>

#include <foldwise/host/input_table.hpp>

#include "framework/api/fixtures.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

SavedModel with_intervals(const Made& made, const std::string& spec) {
  return *fit(registry(), made.dataset(), {.models = {spec}, .intervals = true}).model;
}

}  // namespace

TEST_CASE("under unit normal noise, a 90% interval reaches about 1.645 each way") {
  const SavedModel model = with_intervals(Made(5000, 2, false), "linear");
  const Made fresh(3, 2, false, 1, 2);
  const PredictResult found = model.predict(fresh.arrays().features, {.interval = 0.9});
  CHECK(found.high[2] - found.values[2] == near(1.645, 0.03));
  CHECK(found.values[2] - found.low[2] == near(1.645, 0.03));
  CHECK((found.in_set.empty() && found.warnings.empty()));
  CHECK(model.predict(fresh.arrays().features).low.empty());
  CHECK(model.inspect().error.value == near(1, 0.05));
}

TEST_CASE("a matrix gets sets, a threshold and warnings") {
  const SavedModel model = with_intervals(Made(1000, 1, true), "lda");
  const std::vector<double> rows{-3, 0, 3};
  const PredictResult found = model.predict({rows.data(), 3, 1}, {.interval = 0.9, .threshold = 0.2});
  CHECK(found.in_set == std::vector<std::uint8_t>{1, 0, 1, 1, 0, 1});
  CHECK(found.values == std::vector<double>{0, 1, 1});
  for (const double odd : {undefined, 500.0}) CHECK(model.predict({&odd, 1, 1}).warnings.size() == 1);
}

TEST_CASE("C gets the intervals and the description that C++ does") {
  const SavedModel model = with_intervals(Made(100, 1, false), "linear");
  const std::string bytes = model.bytes();
  const double x = 0.5;
  const fw_numbers column{&x, 1, FW_NUMBER_FLOAT64, sizeof x};
  fw_registry* methods = nullptr;
  fw_saved_model* handle = nullptr;
  fw_table* table = nullptr;
  REQUIRE(fw_registry_new(nullptr, &methods) == FW_OK);
  REQUIRE(fw_model_from_bytes(methods, bytes.data(), std::ssize(bytes), &handle) == FW_OK);
  REQUIRE(fw_table_new("new", &table) == FW_OK);
  REQUIRE(fw_table_add_numbers(table, model.features()[0].c_str(), &column, nullptr) == FW_OK);

  fw_result* predicted = nullptr;
  fw_intervals intervals{sizeof intervals};
  REQUIRE(fw_model_predict(handle, table, R"({"interval": 0.8})", &predicted) == FW_OK);
  REQUIRE(fw_result_intervals(predicted, &intervals) == FW_OK);
  CHECK(intervals.high[0] == model.predict({&x, 1, 1}, {.interval = 0.8}).high[0]);
  CHECK(intervals.in_set == nullptr);

  fw_intervals shorter{offsetof(fw_intervals, high)};
  REQUIRE(fw_result_intervals(predicted, &shorter) == FW_OK);
  CHECK(shorter.low == intervals.low);
  CHECK(shorter.high == nullptr);
  CHECK(shorter.size == offsetof(fw_intervals, high));
  fw_intervals unsized{};
  CHECK(fw_result_intervals(predicted, &unsized) == FW_INVALID);

  fw_result* about = nullptr;
  char* json = nullptr;
  REQUIRE(fw_model_inspect(handle, &about) == FW_OK);
  REQUIRE(fw_result_text(about, "json", &json) == FW_OK);
  CHECK(json == to_json(model.inspect()));
  CHECK(fw_result_intervals(about, &intervals) == FW_INVALID);

  fw_free(json);
  fw_result_free(about);
  fw_result_free(predicted);
  fw_table_free(table);
  fw_model_free(handle);
  fw_registry_free(methods);
}
