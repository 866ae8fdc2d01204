#include <foldwise/abi.h>

#include <thread>

#include "framework/api/handles.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

/// The diabetes data, through both APIs.
struct Diabetes {
  fw_status run(const char* study, const std::string& options, fw_monitor* monitor = nullptr) const {
    fw_result* result = nullptr;
    const fw_status status = fw_study(c_registry(), study, dataset.get(), options.c_str(), monitor, &result);
    CHECK((result != nullptr) == (status == FW_OK));
    fw_result_free(result);
    return status;
  }

  Owned<fw_table> table = c_table_of(EXAMPLES "diabetes.csv");
  Owned<fw_dataset> dataset = c_dataset("compare", table.get(), R"({"target": "progression"})");
  Dataset data = Dataset::read(EXAMPLES "diabetes.csv", {.target = "progression"});
};

template <class Result>
void check_same(const Owned<fw_result>& found, const Result& expected) {
  CHECK(steady(c_text(found, "json")) == steady(to_json(expected)));
}

/// A loss as a C program would write it: twice the absolute error.
const fw_plugin* plugin_in_c() {
  static const fw_loss loss{sizeof loss,
                            [](const fw_instance* /*loss*/, double* low, double* high) {
                              *low = 0;
                              *high = infinity;
                            },
                            [](const fw_instance* /*loss*/, const fw_context* /*context*/, const fw_rows* rows,
                               const fw_predictions* predictions, double* values) {
                              for (Index row = 0; row < rows->count; ++row)
                                values[row] = 2 * std::abs(rows->targets[row] - predictions->values[row]);
                              return FW_OK;
                            }};
  static const fw_component component{
      .size = sizeof component,
      .kind = "loss",
      .name = "doubled",
      .summary = "Twice the absolute error",
      .revision = 1,
      .capabilities = FW_CAN_REGRESSION,
      .configure =
          [](const fw_component* /*component*/, const fw_context* /*context*/, const fw_setting* /*setting*/,
             fw_instance** instance) {
            *instance = reinterpret_cast<fw_instance*>(new char);
            return FW_OK;
          },
      .release = [](fw_instance* instance) { delete reinterpret_cast<char*>(instance); },
      .query = [](const fw_component* /*component*/, const char* id) -> const void* {
        return std::string_view(id) == FW_LOSS ? &loss : nullptr;
      }};
  static const fw_component* const all = &component;
  static const fw_plugin plugin{sizeof plugin, 1,
                                [](const fw_context* /*context*/, const fw_component* const** list, Index* count) {
                                  *list = &all;
                                  *count = 1;
                                  return FW_OK;
                                }};
  return &plugin;
}

}  // namespace

TEST_CASE_FIXTURE(Diabetes, "fw_study gives the results of the C++ studies on data") {
  const char* json = R"({"models": ["ridge", "knn:k=5,15"], "split": "kfold:k=3", "seed": 4})";
  const StudyOptions options{.models = {"ridge", "knn:k=5,15"}, .split = "kfold:k=3", .seed = 4, .details = true};
  const auto compared = c_study("compare", dataset.get(), json);
  const CompareResult expected = compare(registry(), data, options);
  check_same(compared, expected);
  CHECK(c_text(compared, "csv") == predictions_csv(expected));
  CHECK(c_text(compared, "html").find("<svg") != std::string::npos);
  CHECK(c_predictions(c_model_of(compared).get(), table.get()) ==
        predict(expected.model.value(), InputTable::of_file(EXAMPLES "diabetes.csv")).values);

  check_same(c_study("tune", dataset.get(), json), tune(registry(), data, options));
  check_same(c_study("fit", dataset.get(), R"({"model": "ridge"})"),
             fit(registry(), data, {.models = {"ridge"}, .details = true}));
  check_same(c_study("curve", dataset.get(), R"({"model": "linear", "sizes": [30, 90]})"),
             curve(registry(), data, {{30, 90}, {.models = {"linear"}, .details = true}}));

  std::string splits;
  write_splits_csv(list_splits(registry(), data, options), [&](std::string_view lines) { splits += lines; });
  CHECK(c_text(c_study("split", dataset.get(), json), "csv") == splits);
  CHECK(c_model_of(c_study("compare", dataset.get(), R"({"model": "linear", "details": false})")) == nullptr);
}

TEST_CASE("fw_study gives the results of the C++ studies without data") {
  check_same(c_study("simulate", nullptr, R"({"generator": "linear", "model": "linear", "rows": 30, "trials": 3})"),
             simulate(registry(), {"linear", 30, 3, 10'000, {.models = {"linear"}, .details = true}}));
  CHECK(c_text(c_study("sample", nullptr, R"({"generator": "linear", "rows": 5, "seed": 2})"), "csv") ==
        sample_csv(registry(), "linear", 5, 2));
  check_same(c_study("bound", nullptr, R"({"criterion": "vc:dimension=3", "rows": 1000, "error": 0.1})"),
             bound(registry(), {"vc:dimension=3", 1000, 0.1}));
  check_same(c_study("shatter", nullptr, R"({"model": "knn:k=1", "points": 3, "trials": 2})"),
             shatter(registry(), {.model = "knn:k=1", .points = 3, .trials = 2}));
  check_same(c_study("plugin list", nullptr, ""), ComponentList{registry().components(), false});
  check_same(c_study("plugin describe", nullptr, R"({"name": "knn"})"),
             ComponentList{registry().describe("knn"), true});
  check_same(c_study("plugin check", nullptr, Json{{"library", PINBALL}}.dump()), check_plugin(PINBALL, {}));
}

TEST_CASE("fw_study assesses columns in the order in which they are named") {
  Twins twins;
  twins.numbers("y", {1, 2, 3, 4}).numbers("near", {1, 2, 3, 6}).numbers("far", {4, 5, 6, 7});
  const char* options = R"({"target": "y", "prediction": ["far", "near"]})";
  const auto dataset = c_dataset("assess", c_table_of(twins.path()).get(), options);
  const Json models = steady(c_text(c_study("assess", dataset.get(), options), "json"))["models"];
  CHECK(models[0]["error"] == 9);
  CHECK(models[1]["error"] == 1);
}

TEST_CASE("fw_dataset_new takes a test table, for the studies that can") {
  const Flats flats;
  const auto table = c_table_of(flats.path());
  const auto dataset = c_dataset("compare", table.get(), R"({"target": "y"})", table.get());
  CHECK(steady(c_text(c_study("compare", dataset.get(), R"({"model": "linear"})"), "json"))["data"]["test_rows"] == 60);
  fw_dataset* refused = nullptr;
  check_invalid(fw_dataset_new(c_registry(), "fit", table.get(), table.get(), R"({"target": "y"})", &refused),
                "fit takes no test");
}

TEST_CASE("fw_rank ranks results by their JSON") {
  Words results;
  std::vector<Standing> standings;
  const std::array names{"first", "second", "third"};
  for (const char* name : names) {
    const Dataset data = Made(40, 2, false, 1, results.size()).dataset();
    const StudyOptions options{.models = {"linear", "knn:k=1"}, .split = "holdout"};
    standings.push_back(standing_from_json(name, results.emplace_back(to_json(compare(registry(), data, options)))));
  }
  const std::array texts{results[0].c_str(), results[1].c_str(), results[2].c_str()};
  check_same(owned(fw_result_free, fw_rank, names.data(), texts.data(), 3, R"({"level": 0.9})"), rank(standings, 0.9));
  fw_result* refused = nullptr;
  check_invalid(fw_rank(names.data(), names.data(), 3, nullptr, &refused), "first");
  check_invalid(fw_rank(names.data(), nullptr, 3, nullptr, &refused), "is NULL");
}

TEST_CASE_FIXTURE(Diabetes, "out keeps the command's files and its journal, and save the model") {
  const Scratch scratch;
  Json options{{"models", {"linear"}}, {"split", "kfold:k=3"}, {"out", scratch.path("out")}};
  options["save"] = scratch.path("best.fwm");
  const auto first = c_study("compare", dataset.get(), options.dump());
  CHECK(content_of(scratch.path("out/result.json")) == c_text(first, "json"));
  CHECK(content_of(scratch.path("out/report.html")) == c_text(first, "html"));
  CHECK(content_of(scratch.path("out/predictions.csv")) == c_text(first, "csv"));
  for (const char* name : {"best.fwm", "out/model.fwm"}) {
    const auto loaded = owned(fw_model_free, fw_model_load, c_registry(), scratch.path(name).c_str());
    CHECK(c_predictions(loaded.get(), table.get()) == c_predictions(c_model_of(first).get(), table.get()));
  }
  const Json again = Json::parse(c_text(c_study("compare", dataset.get(), options.dump()), "json"))["run"];
  CHECK(again["tasks_reused"] == again["tasks"]);

  require_ok(run("fit", Json{{"model", "linear"}, {"dry_run", true}, {"out", scratch.path("dry")}}.dump()));
  CHECK_FALSE(std::filesystem::exists(scratch.path("dry")));
}

TEST_CASE("save never overwrites the data") {
  const Flats flats;
  const std::filesystem::path file = flats.path();
  const auto dataset = c_dataset("fit", c_table_of(file).get(), R"({"target": "y"})");
  fw_result* refused = nullptr;
  const std::string options = Json{{"model", "linear"}, {"save", file}}.dump();
  check_invalid(fw_study(c_registry(), "fit", dataset.get(), options.c_str(), nullptr, &refused), file);
  CHECK(content_of(file).starts_with("area,town,y"));
}

TEST_CASE_FIXTURE(Diabetes, "a monitor follows a study, and stops it") {
  const std::string options = R"({"model": "knn", "split": "kfold:k=4"})";
  std::function<bool(Index)> after_task;
  const fw_observer observer{sizeof observer, &after_task, [](void* self, Index done, double /*share*/) {
                               return static_cast<int>((*static_cast<decltype(after_task)*>(self))(done));
                             }};
  const auto monitor = owned(fw_monitor_free, fw_monitor_new, &observer);
  const auto progress = [&] {
    fw_progress now{sizeof now};
    fw_monitor_read(monitor.get(), &now);
    return now;
  };
  SUBCASE("to its end") {
    Index calls = 0;
    after_task = [&](Index done) { return done != ++calls || progress().tasks_done != done; };
    require_ok(run("compare", options, monitor.get()));
    CHECK(calls > 4);
    CHECK(progress().tasks_known == calls);
  }
  SUBCASE("by its observer") {
    after_task = [](Index done) { return done == 2; };
    CHECK(run("compare", options, monitor.get()) == FW_CANCELLED);
    CHECK(progress().tasks_done < progress().tasks_known);
  }
  SUBCASE("from another thread") {
    after_task = [&](Index /*done*/) {
      std::thread(fw_monitor_cancel, monitor.get()).join();
      return false;
    };
    CHECK(run("compare", options, monitor.get()) == FW_CANCELLED);
  }
  SUBCASE("before it starts, without an observer") {
    const auto plain = owned(fw_monitor_free, fw_monitor_new, nullptr);
    fw_monitor_cancel(plain.get());
    CHECK(run("compare", options, plain.get()) == FW_CANCELLED);
    fw_result* result = nullptr;
    CHECK(fw_study(c_registry(), "shatter", nullptr, R"({"model": "knn:k=1"})", plain.get(), &result) == FW_CANCELLED);
  }
}

TEST_CASE_FIXTURE(Diabetes, "messages of the handles name keywords, and never flags") {
  check_invalid(run("compare", "[1]"), "not a JSON object");
  check_invalid(run("compare", R"({"modles": []})"), "Did you mean models");
  check_invalid(run("compare", R"({"model": "knn", "models": "svm"})"), "one option");
  check_invalid(run("compare", R"({"seed": -1})"), "seed has the wrong type or range");
  check_invalid(run("compare", R"({"tune_rows": 5})"), "tune_rows must be at least 10");
  check_invalid(run("compare", R"({"scale": "big"})"), "unknown scale");
  check_invalid(run("compare", R"({"json": true})"), "unknown option");
  check_invalid(run("compare", R"({"comparison": "delong", "split": "holdout"})"), "delong");
  check_invalid(run("compare", R"({"target": "bmi"})"), "not made with this target");
  check_invalid(run("compare", R"({"model": "glm:exposure=bmi"})"), "bmi");
  check_invalid(run("compre", "{}"), "Did you mean compare");
  check_invalid(run("fit", "{}"), "models");
  check_invalid(run("assess", "{}"), "assess");
  check_invalid(run("bound", "{}"), "needs a criterion");
  check_invalid(run("plugin list", "{}"), "takes no data set");
  fw_dataset* refused = nullptr;
  for (const char* options : {"{}", R"({"target": "y"})"})
    check_invalid(fw_dataset_new(c_registry(), "compare", table.get(), nullptr, options, &refused), "target");

  const auto planned = c_study("compare", dataset.get(), R"({"model": "knn", "tune_rows": 20, "dry_run": true})");
  CHECK(Json::parse(c_text(planned, "json")).dump().find(R"(pass tune_rows=\"all\")") != std::string::npos);
  const auto compared = c_study("compare", dataset.get(), R"({"model": "linear", "split": "holdout"})");
  for (const char* format : {"text", "html"})
    CHECK(c_text(compared, format).find("see group and time") != std::string::npos);
  CHECK(to_text(compare(registry(), data, {.models = {"linear"}})).find("see --group and --time") != std::string::npos);
}

TEST_CASE_FIXTURE(Diabetes, "a NULL argument is refused, and nothing is made") {
  const auto fitted = c_study("fit", dataset.get(), R"({"model": "linear"})");
  const auto model = c_model_of(fitted);
  fw_result* result = fitted.get();
  fw_saved_model* loaded = model.get();
  fw_dataset* new_dataset = nullptr;
  fw_table* new_table = nullptr;
  fw_predictions predictions{sizeof predictions};
  char* text = nullptr;
  Index count = 0;
  const std::vector<std::function<fw_status()>> calls{
      [&] { return fw_registry_new(nullptr, nullptr); },
      [&] { return fw_registry_add(nullptr, plugin_in_c()); },
      [&] { return fw_registry_add(owned(fw_registry_free, fw_registry_new, nullptr).get(), nullptr); },
      [&] { return fw_registry_json(nullptr, &text); },
      [&] { return fw_table_of_file(nullptr, &new_table); },
      [&] { return fw_table_inspect(nullptr, nullptr, &result); },
      [&] { return fw_dataset_new(nullptr, "fit", table.get(), nullptr, nullptr, &new_dataset); },
      [&] { return fw_dataset_new(c_registry(), "fit", nullptr, nullptr, nullptr, &new_dataset); },
      [&] { return fw_dataset_json(nullptr, &text); },
      [&] { return fw_monitor_new(nullptr, nullptr); },
      [&] { return fw_study(nullptr, "compare", dataset.get(), nullptr, nullptr, &result); },
      [&] { return fw_study(c_registry(), "compare", dataset.get(), nullptr, nullptr, nullptr); },
      [&] { return fw_result_text(nullptr, "json", &text); },
      [&] { return fw_result_text(fitted.get(), "json", nullptr); },
      [&] { return fw_result_model(nullptr, &loaded); },
      [&] { return fw_result_predictions(nullptr, &predictions); },
      [&] { return fw_model_load(c_registry(), nullptr, &loaded); },
      [&] { return fw_model_save(model.get(), nullptr); },
      [&] { return fw_model_from_bytes(c_registry(), nullptr, 1, &loaded); },
      [&] { return fw_model_bytes(nullptr, &text, &count); },
      [&] { return fw_model_bytes(model.get(), &text, nullptr); },
      [&] { return fw_model_json(nullptr, &text); },
      [&] { return fw_model_predict(model.get(), nullptr, nullptr, &result); },
      [&] { return fw_model_predict_matrix(model.get(), nullptr, &predictions, &text); }};
  for (const auto& call : calls) {
    INFO("call ", &call - calls.data());
    check_invalid(call(), "is NULL");
  }
  CHECK((result == nullptr && loaded == nullptr && text == nullptr));
  check_invalid(fw_study(c_registry(), nullptr, nullptr, nullptr, nullptr, &result), "unknown study");
  check_invalid(fw_study(c_registry(), "compare", nullptr, nullptr, nullptr, &result), "needs a data set");
  check_invalid(fw_result_text(fitted.get(), nullptr, &text), "unknown format");
  check_invalid(fw_result_text(fitted.get(), "csv", &text), "has no csv");
  check_invalid(fw_result_predictions(fitted.get(), &predictions), "not of fw_model_predict");
}

TEST_CASE("each handle works after those that it was made from are freed") {
  const Flats flats;
  auto own = owned(fw_registry_free, fw_registry_new, nullptr);
  auto table = c_table_of(flats.path());
  auto dataset =
      owned(fw_dataset_free, fw_dataset_new, own.get(), "compare", table.get(), nullptr, R"({"target": "y"})");
  table.reset();
  auto result = c_study("compare", dataset.get(), R"({"model": "linear"})", own.get());
  dataset.reset();
  own.reset();
  CHECK(c_text(result, "text").find("linear") != std::string::npos);
  const auto model = c_model_of(result);
  result.reset();
  CHECK(c_predictions(model.get(), c_table_of(flats.path()).get())[1] == near(2 * 57.5 + 100, 1e-9));
}

TEST_CASE_FIXTURE(Diabetes, "a C program adds components of its own, and plugins") {
  const auto own = owned(fw_registry_free, fw_registry_new, Json{{"plugins", PINBALL}}.dump().c_str());
  require_ok(fw_registry_add(own.get(), plugin_in_c()));
  const auto error = [&](const char* loss) {
    const Json options{{"model", "linear"}, {"split", "kfold"}, {"loss", loss}};
    return steady(c_text(c_study("tune", dataset.get(), options.dump(), own.get()), "json"))["candidates"][0]["error"]
        .get<double>();
  };
  CHECK(error("doubled") == near(2 * error("absolute"), 1e-12));
  CHECK(error("example.pinball") == near(error("absolute") / 2, 1e-12));
  check_invalid(fw_registry_add(own.get(), plugin_in_c()), "taken");
  check_invalid(run("tune", R"({"model": "linear", "loss": "doubled"})"), "unknown loss");
}

TEST_CASE("a registry of C tells which libraries it skipped") {
  const Scratch scratch;
  const std::string folder = scratch.write("no library", "broken.so").parent_path();
  const auto own = owned(fw_registry_free, fw_registry_new, Json{{"plugins", folder}}.dump().c_str());
  CHECK(Json::parse(text_from(fw_registry_json, own.get()))["warnings"].dump().find("broken.so") != std::string::npos);
}

TEST_CASE_FIXTURE(Diabetes, "explain is a study, and a comparison has an explanation as a format of its own") {
  const std::string options = R"({"target": "progression", "by": "sex", "model": "linear", "split": "kfold:k=3"})";
  const Dataset sliced = Dataset::read(EXAMPLES "diabetes.csv", {.target = "progression", .by = {"sex"}});
  const CompareResult expected = explain(registry(), sliced, {.models = {"linear"}, .split = "kfold:k=3"});
  check_same(c_study("explain", c_dataset("explain", table.get(), options).get(), options), expected);
  CHECK(Json::parse(to_json(expected)).at("slices").size() == 2);

  const auto compared = c_study("compare", dataset.get(), R"({"model": "linear", "split": "kfold:k=3"})");
  CHECK(Json::parse(c_text(compared, "explanation")).at("importance").size() == 10);
  CHECK_FALSE(Json::parse(c_text(compared, "json")).contains("importance"));
}
