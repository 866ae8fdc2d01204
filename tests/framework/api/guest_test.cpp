#include <foldwise/guest.h>

#include "framework/api/handles.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

/// What the application knows of its rows, and Foldwise does not.
struct Visit {
  Visit() { current = this; }
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit() { current = nullptr; }

  [[nodiscard]] double answer(double number) const {
    const auto row = static_cast<Index>(number);
    return row >= 0 ? own.at(row) : further.at(-1 - row);
  }

  std::vector<double> own;
  std::vector<double> further;
  fw_model_guest guest{sizeof guest, nullptr, 0};
  std::atomic<int> fits = 0;
  bool raises = false;

  static inline Visit* current = nullptr;
};

/// Looks each row up in the application's own arrays, and adds the mean of its errors in training.
struct Lookup : Model {
  struct Shifted : Fitted {
    explicit Shifted(double by) : shift(by) {}
    void predict(const Matrix& features, const PredictionBuffers& out, const Context& /*context*/) override {
      for (Index row = 0; row < features.rows; ++row)
        out.values[row] = Visit::current->answer(features(row, 0)) + shift;
    }
    void save(ByteWriter& state) const override { state.write(shift); }

    double shift;
  };

  static Description describe() { return {.name = "lookup", .capabilities = can::regression | can::weights}; }

  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& /*context*/) const override {
    ++Visit::current->fits;
    if (Visit::current->raises) throw Failure("ValueError: no luck");
    if (training.features.columns != 1) throw Failure("it was given features");
    const auto error = [&](Index row) {
      return training.rows.targets[row] - Visit::current->answer(training.features(row, 0));
    };
    return std::make_unique<Shifted>(training.rows.mean(column_of(training.rows.count(), error)));
  }

  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& state, const Context& /*context*/) const override {
    return std::make_unique<Shifted>(ByteReader(state.bytes).read<double>());
  }
};

/// Lookup, answering `query` as a guest.
const fw_plugin* guest_plugin() {
  static const fw_component* const plain = bridge::ComponentOf<Lookup>::get();
  static const fw_component guest = [] {
    fw_component copy = *plain;
    copy.query = [](const fw_component* component, const char* id) -> const void* {
      return std::string_view(id) == FW_MODEL_GUEST ? &Visit::current->guest : plain->query(component, id);
    };
    return copy;
  }();
  static const fw_component* const all = &guest;
  static const fw_plugin plugin{sizeof plugin, 2,
                                [](const fw_context* /*context*/, const fw_component* const** list, Index* count) {
                                  *list = &all;
                                  *count = 1;
                                  return FW_OK;
                                }};
  return &plugin;
}

/// Rows whose target is 5 above what the application knows, plus a multiple of `x`. Every fourth target is missing.
struct Guest : Visit {
  explicit Guest(double slope = 0) {
    Random random(3);
    own = column_of(80, [&](Index /*row*/) { return random.normal(); });
    const auto x = column_of(80, [&](Index /*row*/) { return random.normal(); });
    rows.numbers("x", x).words("side", column_of(80, [](Index row) { return row % 3 == 0 ? "left" : "right"; }));
    rows.numbers("y",
                 column_of(80, [&](Index row) { return row % 4 == 1 ? undefined : own[row] + 5 + slope * x[row]; }));
    further = {10, 20, 30};
    new_rows.numbers("x", {1, 2, 3}).words("side", {"left", "left", "right"}).numbers("y", {16, undefined, 38});
    hosts.add(guest_plugin());
  }

  [[nodiscard]] Dataset data(const InputTable* test = nullptr) const {
    return read_dataset(rows.table, {.target = "y"}, {}, test);
  }

  Twins rows;
  Twins new_rows;
  Registry hosts;
};

}  // namespace

TEST_CASE_FIXTURE(Guest, "a guest is told the rows of the table, although some are dropped") {
  for (const char* split : {"kfold:k=4", "bootstrap"}) {
    const CompareResult result = compare(hosts, data(), {.models = {"lookup", "linear"}, .split = split});
    CHECK(result.data.rows == 60);
    CHECK(result.models[0].error == near(0, 1e-20));
    CHECK(result.chosen == "lookup");
  }
  CHECK(curve(hosts, data(), {{10}, {.models = {"lookup"}}}).models[0].points[0].error == near(0, 1e-20));
}

TEST_CASE_FIXTURE(Guest, "a guest is told the rows of a test table") {
  // It says 15 and 35.
  CHECK(compare(hosts, data(&new_rows.table), {.models = {"lookup"}}).models[0].error == near((1 + 9) / 2.0, 1e-12));
}

TEST_CASE_FIXTURE(Guest, "no step applies to a guest") {
  const CompareResult result = compare(hosts, data(), {.models = {"lookup", "linear"}, .steps = {"pca:components=1"}});
  CHECK(result.models[0].error == near(0, 1e-20));
  CHECK(result.plan.models[0].steps.empty());
  CHECK(result.plan.models[1].steps.size() == 1);
}

TEST_CASE_FIXTURE(Guest, "a guest runs in this process while the other models run in workers") {
  StudyOptions options{.models = {"lookup", "knn"}, .split = "kfold:k=3"};
  const CompareResult on_threads = compare(hosts, data(), options);
  const int fits_on_threads = fits.exchange(0);
  options.run.executor = Executor::processes;
  const CompareResult in_workers = compare(hosts, data(), options);
  CHECK(in_workers.run.executor == "processes");
  CHECK(fits == fits_on_threads);
  CHECK(comparable(in_workers) == comparable(on_threads));
}

TEST_CASE_FIXTURE(Guest, "a guest that fails does so alone, in its own words") {
  raises = true;
  const CompareResult result = compare(hosts, data(), {.models = {"lookup", "linear"}});
  CHECK(result.models[0].failure.find("ValueError: no luck") != std::string::npos);
  CHECK(result.models[1].failure == "");
}

TEST_CASE_FIXTURE(Guest, "the journal keeps a guest's successes under its fingerprint") {
  const Scratch scratch;
  const auto new_fits = [&](const char* fingerprint) {
    guest.fingerprint = fingerprint;
    fits = 0;
    tune(hosts, data(), {.models = {"lookup"}, .split = "kfold:k=3", .run = {.journal = scratch.path("journal")}});
    return fits.load();
  };
  const int all = new_fits(nullptr);
  CHECK(all >= 3);
  CHECK(new_fits(nullptr) == all);
  raises = true;
  CHECK(new_fits("one") > 0);
  raises = false;
  CHECK(new_fits("one") == all);
  CHECK(new_fits("one") == 0);
  CHECK(new_fits("two") == all);
}

TEST_CASE_FIXTURE(Guest, "a guest's model has bytes, but no file") {
  const Scratch scratch;
  const SavedModel model = fit(hosts, data(), {.models = {"lookup"}}).model.value();
  CHECK(model.has_guest());
  check_refusal([&] { model.save(scratch.path("guest.fwm")); }, {"guest"});
  CHECK_FALSE(std::filesystem::exists(scratch.path("guest.fwm")));
  for (const SavedModel& one : {model, SavedModel::from_bytes(hosts, model.bytes())}) {
    const std::vector<double> found = predict(one, new_rows.table).values;
    for (Index row = 0; row < 3; ++row) CHECK(found.at(row) == near(further[row] + 5, 1e-12));
  }
  check_refusal([&] { SavedModel::from_bytes(registry(), model.bytes()); }, {"lookup"});
  check_refusal([&] { SavedModel::load(hosts, scratch.write(model.bytes(), "guest.fwm")); }, {"guest"});
}

TEST_CASE("a blend mixes a guest with a model that reads the features") {
  Guest guest(1);
  const StudyOptions options{.models = {"lookup", "linear", "blend"}, .split = "kfold:k=4", .details = true};
  const CompareResult result = compare(guest.hosts, guest.data(), options);
  REQUIRE(result.chosen == "blend");
  const SavedModel model = SavedModel::from_bytes(guest.hosts, result.model.value().bytes());
  CHECK(model.has_guest());

  double expected = 0;
  for (const auto& [name, weight] : result.models[2].members) {
    const SavedModel member = fit(guest.hosts, guest.data(), {.models = {name}}).model.value();
    expected += weight * predict(member, guest.new_rows.table).values.at(2);
  }
  CHECK(result.models[2].members.size() == 2);
  CHECK(predict(model, guest.new_rows.table).values.at(2) == near(expected, 1e-9));
}

TEST_CASE_FIXTURE(Guest, "fw_study writes no file for a guest's model, and says so") {
  const Scratch scratch;
  const auto c_hosts = owned(fw_registry_free, fw_registry_new, nullptr);
  require_ok(fw_registry_add(c_hosts.get(), guest_plugin()));
  const auto dataset = c_dataset("compare", c_table_of(rows.path()).get(), R"({"target": "y"})");
  const Json options{{"model", "lookup"}, {"out", scratch.path("out")}, {"save", scratch.path("guest.fwm")}};
  const auto result = c_study("compare", dataset.get(), options.dump(), c_hosts.get());
  const Json remarks = Json::parse(c_text(result, "remarks"));
  CHECK(remarks["warnings"].dump().find("guest.fwm is not written") != std::string::npos);
  CHECK(remarks["notes"].dump().find("No model.fwm") != std::string::npos);
  CHECK(std::filesystem::exists(scratch.path("out/result.json")));
  CHECK_FALSE(std::filesystem::exists(scratch.path("out/model.fwm")));
  check_invalid(fw_model_save(c_model_of(result).get(), scratch.path("guest.fwm").c_str()), "guest");
  CHECK_FALSE(std::filesystem::exists(scratch.path("guest.fwm")));
  CHECK(c_predictions(c_model_of(result).get(), c_table_of(new_rows.path()).get()).at(1) == near(25, 1e-12));
}

TEST_CASE_FIXTURE(Guest, "a guest that takes no swaps is explained as far as its predictions go") {
  const CompareResult result = explain(hosts, data(), {.models = {"lookup"}, .split = "kfold:k=4"});
  const CompareResult::Explanation explanation = result.explanation.value_or(CompareResult::Explanation());
  CHECK(explanation.importance.empty());
  CHECK(explanation.caveats ==
        std::vector<std::string>{"There is no importance, since lookup cannot be given shuffled rows."});
  CHECK(explanation.calibration.size() == 3);
}
