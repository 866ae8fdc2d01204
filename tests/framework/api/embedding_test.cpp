#include <foldwise/foldwise.h>

#include <foldwise/eigen.hpp>
#include <future>

#include "framework/api/fixtures.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

struct Quartic : RowLoss<Quartic> {
  static Description describe() { return {.name = "quartic", .capabilities = can::regression}; }
  [[nodiscard]] static double loss(double target, const Prediction& prediction) {
    return std::pow(target - prediction.value, 4);
  }
};

struct IgnoresItsParameter : RowLoss<IgnoresItsParameter> {
  static Description describe() { return {.name = "ignores", .parameters = {{.name = "t"}}}; }
  [[nodiscard]] static double loss(double /*target*/, const Prediction& /*prediction*/) { return 0; }
};

/// Reads the parameter that `reads` names, as an integer.
struct Misreads : RowLoss<Misreads> {
  static Description describe() {
    return {.name = "misreads",
            .capabilities = can::regression,
            .parameters = {{.name = "reads", .type = ParameterType::text}, {.name = "t"}}};
  }
  explicit Misreads(const Setting& setting) : value(setting.integer(setting.text("reads"))) {}
  [[nodiscard]] double loss(double /*target*/, const Prediction& /*prediction*/) const {
    return static_cast<double>(value);
  }

  Index value;
};

/// The zero-one loss under another name.
struct Mistakes : RowLoss<Mistakes> {
  static Description describe() { return {.name = "mistakes", .capabilities = can::classification | can::zero_one}; }
  [[nodiscard]] static double loss(double target, const Prediction& prediction) {
    return target == prediction.value ? 0 : 1;
  }
};

/// The status, and the JSON.
std::pair<fw_status, std::string> through_c(const char* study, const Made& made, const char* options,
                                            const fw_observer* observer = nullptr) {
  const fw_arrays arrays{sizeof(fw_arrays), std::ssize(made.targets), made.columns, made.features.data(),
                         made.targets.data()};
  char* json = nullptr;
  const fw_status status = fw_run(study, &arrays, options, observer, &json);
  const std::string text = json;
  fw_free(json);
  return {status, text};
}

}  // namespace

TEST_CASE("a matrix in memory gives what the same file does") {
  const RowMajorMatrix features{{1, 7}, {4, 2}, {2, 9}, {8, 3}, {5, 5}};
  const std::vector<double> targets{0.5, 2, 1, 4, 3};
  const StudyOptions options{.models = {"linear"}, .split = "loo"};
  CHECK(tune(registry(), Dataset({as_matrix(features), targets}), options).candidates[0].error ==
        tune(registry(), dataset_of("a,b,y\n1,7,0.5\n4,2,2\n2,9,1\n8,3,4\n5,5,3\n"), options).candidates[0].error);
  check_refusal([&] { Dataset({as_matrix(features), std::span(targets).first(4)}); }, {"4 targets", "5 rows"});
}

TEST_CASE("an application's own class is a component, on threads only") {
  Registry own;
  own.add<Quartic>();
  const Dataset data = dataset_of("x,y\n1,0\n5,1\n2,5\n", {}, "x,y\n0,4\n");
  // The mean is 2. The best constant is the root of c^3 + (c - 1)^3 = (5 - c)^3.
  const CompareResult result = compare(own, data, {.models = {"baseline:shrink=0"}, .loss = "quartic"});
  CHECK(result.models[0].error == near(16, 1e-12));
  CHECK(result.models[1].error == near(std::pow(4 - 2.42315874, 4), 1e-5));
  check_refusal(
      [&] {
        compare(own, data, {.models = {"baseline"}, .loss = "quartic", .run = {.executor = Executor::processes}});
      },
      {"quartic", "threads"});
  check_refusal([&] { own.add<Quartic>(); }, {"taken"});
}

TEST_CASE("a loss of any name that declares zero_one gets Wilson's interval and McNemar's test") {
  Registry own;
  own.add<Mistakes>();
  // The baseline says a, and is right on all ten test rows. Wilson's interval for 0 of n ends at z^2 / (n + z^2).
  std::string test = "x,y\n";
  for (int row = 0; row < 10; ++row) test += "0,a\n";
  const CompareResult result =
      compare(own, dataset_of("x,y\n1,a\n5,a\n2,b\n", {}, test), {.models = {"knn:k=1"}, .loss = "mistakes"});
  CHECK(result.plan.comparison == "mcnemar");
  CHECK(result.models[1].interval.high == near(3.841459 / 13.841459, 1e-6));
}

TEST_CASE("a class that mishandles its parameters is told so") {
  Registry own;
  CHECK_THROWS_WITH(own.add<IgnoresItsParameter>(), doctest::Contains("no constructor from const Setting&"));
  own.add<Misreads>();
  const Dataset data = Made(20, 1, false).dataset();
  const auto error = [&](const char* loss) {
    return tune(own, data, {.models = {"baseline"}, .loss = loss}).candidates[0].error;
  };
  CHECK(error("misreads:reads=t:t=3") == 3);
  CHECK_THROWS_WITH(error("misreads:reads=t"), doctest::Contains("add :t=VALUE"));
  CHECK_THROWS_WITH(error("misreads:reads=typo"), doctest::Contains("does not declare"));
  CHECK_THROWS_WITH(error("misreads:reads=t:t=0.5"), doctest::Contains("as an integer"));
  CHECK_THROWS_WITH(error("misreads:reads=reads"), doctest::Contains("as a number"));
}

TEST_CASE("studies run at once, on any threads or processes, and give the same bits") {
  const Dataset data = Made(150, 3, true).dataset();
  const auto study = [&](int jobs, Executor executor) {
    return comparable(compare(registry(), data, {.split = "kfold:k=3", .run = {.jobs = jobs, .executor = executor}}));
  };
  auto second = std::async(std::launch::async, study, 2, Executor::threads);
  auto third = std::async(std::launch::async, study, 3, Executor::processes);
  const std::string first = study(1, Executor::threads);
  CHECK(first == second.get());
  CHECK(first == third.get());
}

TEST_CASE("progress counts every task, and a study can be cancelled") {
  const Dataset data = Made(100, 2, false).dataset();
  std::atomic<bool> cancel = false;
  Index calls = 0;
  StudyOptions options{
      .models = {"knn"},
      .run = {.progress = [&](const Progress& progress) { CHECK(progress.tasks_done == ++calls); }, .cancel = &cancel}};
  const Index tasks = compare(registry(), data, options).run.tasks;
  CHECK(tasks == calls);
  options.run.progress = [&](const Progress& /*progress*/) { cancel = true; };
  CHECK_THROWS_AS(compare(registry(), data, options), Cancelled);
}

TEST_CASE("the C API gives the JSON of the C++ one, and its errors") {
  const Made made(60, 2, true);
  const auto [status, json] = through_c("tune", made, R"({"models": ["knn:k=1,5"], "seed": 3})");
  const std::string expected = comparable(tune(registry(), made.dataset(), {.models = {"knn:k=1,5"}, .seed = 3}));
  CHECK(status == FW_OK);
  CHECK(json.substr(0, json.find("\"run\"")) == expected.substr(0, expected.find("\"run\"")));

  CHECK(through_c("tune", made, R"({"modles": []})").second.find("Did you mean models") != std::string::npos);
  for (const char* options : {R"({"seed": "x"})", R"({"seed": -1})", R"({"seed": 1.5})", R"({"jobs": 4294967297})"})
    CHECK(through_c("tune", made, options).first == FW_INVALID);
  const fw_observer stop{sizeof(fw_observer), nullptr,
                         [](void* /*self*/, Index /*done*/, double /*share*/) { return 1; }};
  CHECK(through_c("compare", made, nullptr, &stop).first == FW_CANCELLED);
}

TEST_CASE("the C API's messages name its own options, and the C++ API's the command's") {
  const Made made(60, 2, true);
  const auto says = [&](const char* options, const char* words) {
    const std::string json = through_c("compare", made, options).second;
    CHECK_MESSAGE((json.find(words) != std::string::npos && json.find("--") == std::string::npos), json);
  };
  says(R"({"tune_rows": 5})", "tune_rows must be at least 10");
  says(R"({"scale": "big"})", "unknown scale");
  says(R"({"models": ["knn"], "tune_rows": 20, "dry_run": true})", "pass tune_rows=all");
  says(R"({"comparison": "delong", "split": "holdout"})", "comparison=delong");
  check_refusal([&] { compare(registry(), made.dataset(), {.tune_rows = 5}); }, {"--tune-rows must be at least 10"});
}

TEST_CASE("loading the plugins leaves OMP_NUM_THREADS as it was") {
  setenv("OMP_NUM_THREADS", "7", 1);
  const Registry pinned({.pin_blas = true});
  CHECK(std::string(std::getenv("OMP_NUM_THREADS")) == "7");
  unsetenv("OMP_NUM_THREADS");
}

// test_long_runs.py runs this under mpirun.
TEST_CASE("a second MPI job is refused" * doctest::skip()) {
  { const MpiJob first; }
  CHECK_THROWS_WITH_AS(MpiJob(), doctest::Contains("finalized"), InvalidInput);
}
