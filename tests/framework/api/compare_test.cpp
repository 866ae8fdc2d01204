#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>
#include <utility>

#include "framework/api/fixtures.hpp"
#include "support/reference.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

const std::string blocks = "kfold:k=5:shuffle=no:stratify=no";

/// Keeps every training set that it is given, and predicts its first feature.
struct Spy : Model {
  struct Seen {
    Indices ids;
    std::vector<double> features;
    std::uint64_t seed;
    bool operator<(const Seen& other) const {
      return std::tie(ids, features, seed) < std::tie(other.ids, other.features, other.seed);
    }
  };

  struct Echo : Fitted {
    void predict(const Matrix& features, const PredictionBuffers& out, const Context& /*context*/) override {
      for (Index row = 0; row < features.rows; ++row) out.values[row] = features(row, 0);
    }
  };

  static Description describe() {
    return {.name = "spy", .capabilities = can::regression, .parameters = {{.name = "a", .default_search = "1,2"}}};
  }

  explicit Spy(const Setting& /*setting*/) {}

  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override {
    const Matrix& x = training.features;
    const std::lock_guard lock(mutex);
    seen.insert({{training.rows.ids.begin(), training.rows.ids.end()},
                 {x.values, x.values + x.rows * x.columns},
                 context.seed()});
    return std::make_unique<Echo>();
  }

  static std::set<Seen> watch(const Arrays& arrays, StudyOptions options) {
    Registry with_spy;
    with_spy.add<Spy>();
    options.models = {"spy"};
    compare(with_spy, Dataset(arrays), options);
    return std::exchange(seen, {});
  }

  static inline std::mutex mutex;
  static inline std::set<Seen> seen;
};

}  // namespace

TEST_CASE("nested tuning gives scikit-learn's errors and choices") {
  const auto data = Dataset::read(EXAMPLES "diabetes.csv", {.target = "progression"});
  for (const bool shortcuts : {true, false}) {
    const ModelResult ridge =
        compare(registry(), data,
                {.models = {"ridge:lambda=0.1,3,30,100"}, .split = blocks, .inner = blocks, .shortcuts = shortcuts})
            .models[0];
    for (int split = 0; split < 5; ++split) {
      CHECK(ridge.split_errors[split] == near(reference("studies", "ridge.errors")[split], 1e-10));
      CHECK(ridge.split_settings[split].real("lambda") == reference("studies", "ridge.choices")[split]);
    }
  }
}

TEST_CASE("changing a test row changes nothing that was fitted") {
  Made made(40, 2, false);
  made.features[11] = undefined;
  const auto without_first_row = [&] {
    std::set<Spy::Seen> seen = Spy::watch(made.arrays(), {.split = blocks});
    std::erase_if(seen, [](const Spy::Seen& one) { return one.ids.front() < 8; });
    return seen;
  };
  const std::set<Spy::Seen> before = without_first_row();
  made.features[1] = made.targets[0] = 1e6;
  const std::set<Spy::Seen> after = without_first_row();
  CHECK(before.size() == 6);  // The first outer training set, and its five inner ones.
  CHECK((!(before < after) && !(after < before)));
}

TEST_CASE("copies of a row stay together when tuning inside a bootstrap sample") {
  const std::set<Spy::Seen> seen = Spy::watch(Made(30, 1, false).arrays(), {.split = "bootstrap:repeats=1"});
  const auto has_copies = [](const Spy::Seen& one) {
    return std::set(one.ids.begin(), one.ids.end()).size() < one.ids.size();
  };
  const auto sample = std::find_if(seen.begin(), seen.end(),
                                   [&](const Spy::Seen& one) { return one.ids.size() == 30 && has_copies(one); });
  REQUIRE(sample != seen.end());
  int inner_sets = 0;
  for (const Spy::Seen& one : seen) {
    if (&one == &*sample || !has_copies(one)) continue;
    ++inner_sets;
    for (const Index id : one.ids)
      CHECK(std::count(one.ids.begin(), one.ids.end(), id) == std::count(sample->ids.begin(), sample->ids.end(), id));
  }
  CHECK(inner_sets == 5);
}

TEST_CASE("groups and times hold in every loop, and in a sample for tuning") {
  const Made made(60, 1, false);
  Indices groups;
  std::vector<double> times;
  for (Index row = 0; row < 60; ++row) {
    groups.push_back(row % 20);
    times.push_back(static_cast<double>(row));
  }
  Arrays grouped = made.arrays();
  grouped.groups = groups;
  for (const Spy::Seen& one : Spy::watch(grouped, {.tune_rows = 36})) {
    for (const Index id : one.ids) CHECK(std::count(one.ids.begin(), one.ids.end(), (id + 20) % 60) == 1);
  }
  Arrays timed = made.arrays();
  timed.times = times;
  for (const Spy::Seen& one : Spy::watch(timed, {})) CHECK(one.ids == first_indices(std::ssize(one.ids)));
  check_refusal([&] { Spy::watch(timed, {.inner = "kfold"}); }, {"--time"});
}

TEST_CASE("weights reach the fit and the score") {
  const Dataset data = dataset_of("x,w,y\n0.1,1,0\n0.5,1,4\n0.3,2,10\n", {.weight = "w"}, "x,w,y\n0.2,3,5\n0.4,1,9\n");
  CHECK(compare(registry(), data, {.models = {"baseline"}}).models[0].error == near((3 * 1 + 9) / 4.0, 1e-12));
}

TEST_CASE("a file sorted by class is still folded well") {
  const Dataset data = dataset_of("x,y\n0,a\n0,a\n0,a\n10,b\n10,b\n10,b\n20,c\n20,c\n20,c\n");
  CHECK(compare(registry(), data, {.models = {"knn:k=1"}, .split = "kfold:k=3"}).models[0].error == 0);
}

TEST_CASE("a score that the folds do not define is pooled, with a warning") {
  const Dataset data = dataset_of("x,y\n9,1\n9.5,1\n0,0\n0.1,0\n0.2,0\n0.3,0\n0.4,0\n0.5,0\n0.6,0\n0.7,0\n");
  const CompareResult result = compare(registry(), data, {.models = {"knn:k=1"}, .loss = "f1", .split = "kfold:k=5"});
  CHECK(result.models[0].error == 1);
  CHECK(to_json(result).find("pooled") != std::string::npos);
}

TEST_CASE("a failed setting never wins, and a failed model is shown") {
  const Dataset data = Made(10, 1, false).dataset();
  const CompareResult some = compare(registry(), data, {.models = {"knn:k=50,3"}, .split = "kfold:k=5"});
  CHECK(some.models[0].setting.integer("k") == 3);
  CHECK(to_json(some).find("k=50 failed") != std::string::npos);
  const CompareResult none = compare(registry(), data, {.models = {"knn:k=50"}, .split = "kfold:k=5", .details = true});
  CHECK((!none.models[0].failure.empty() && std::isnan(none.models[0].error) && none.chosen.empty() && !none.model));
}

TEST_CASE("on noise the best of many looks good, but the error of choosing does not") {
  double best = 0;
  double honest = 0;
  for (int seed = 0; seed < 30; ++seed) {
    const CompareResult result =
        compare(registry(), Made(60, 4, true, 1e9, seed).dataset(),
                {.models = {"knn:k=1", "knn:k=5", "knn:k=11,21", "lda", "qda"}, .split = "kfold:k=5"});
    best += std::min_element(result.models.begin(), result.models.end(),
                             [](const auto& a, const auto& b) { return a.error < b.error; })
                ->error /
            30;
    honest += result.selection.value_or(Measure{}).value / 30;
  }
  CHECK(best < 0.45);
  CHECK(honest == near(0.5, 0.025));
}

TEST_CASE("a cost matrix moves the decisions, by its rule or by a tuned threshold") {
  const Scratch scratch;
  const std::string loss = "cost:file=" + scratch.write(",0,1\n0,0,1\n1,9,0\n").string();
  const CompareResult result = compare(registry(), Made(1500, 1, true).dataset(),
                                       {.models = {"logistic:lambda=1", "linear"}, .loss = loss, .split = "kfold:k=3"});
  // P(1|x) = Phi(x), so the best rule says 1 above Phi^-1(0.1), at a cost of 9 * 0.1^2 / 2 + 0.9^2 / 2. Cutting at 0
  // costs 1.25.
  CHECK(result.models[0].error == near(0.45, 0.04));
  CHECK(result.models[1].error == near(0.45, 0.04));
  CHECK((std::isnan(result.models[0].threshold) && result.models[1].threshold < 0));
}

TEST_CASE("what cannot work is refused before any fit") {
  const Dataset data = Made(30, 2, true).dataset();
  const auto refusal = [&](StudyOptions options, std::initializer_list<std::string_view> words) {
    options.run.progress = [](const Progress& /*progress*/) { FAIL("a task ran"); };
    check_refusal([&] { compare(registry(), data, options); }, words);
  };
  refusal({.models = {"linear"}, .loss = "log"}, {"probabilities", "linear"});
  refusal({.loss = "r2"}, {"r2", "--task"});
  refusal({.models = {"lasso"}}, {"lasso"});
  refusal({.split = "kfold:repeats=3", .estimator = "naive"}, {"naive"});
  refusal({.split = "kfold:k=31"}, {"31"});
  refusal({.select = "bci"}, {"bic"});
}

TEST_CASE("ranks over data sets are those of scipy") {
  const std::vector<double> errors = reference("studies", "rank.errors");
  std::vector<Standing> standings(errors.size() / 4);
  for (std::size_t at = 0; at < errors.size(); ++at)
    standings[at / 4].errors.emplace_back(std::to_string(at % 4), errors[at]);
  const RankResult result = rank(standings);
  CHECK(result.friedman == near(reference("studies", "rank.friedman")[0], 1e-12));
  CHECK(result.friedman_p == near(reference("studies", "rank.friedman")[1], 1e-12));
  CHECK(result.p == near(reference("studies", "rank.p")[0], 1e-12));
  CHECK(result.critical_difference == near(reference("studies", "rank.critical_difference")[0], 1e-8));
}

TEST_CASE("tune finds a threshold inside each split, as compare does") {
  const Dataset data = Made(120, 2, true).dataset();
  const StudyOptions options{.models = {"linear"}, .loss = "f1", .split = "holdout"};
  CHECK(tune(registry(), data, options).candidates[0].error == compare(registry(), data, options).models[0].error);
}

TEST_CASE("a criterion cannot choose a setting that failed") {
  const TuneResult result = tune(registry(), Made(12, 1, false, 9).dataset(),
                                 {.models = {"knn:k=2,11"}, .split = "kfold:k=2", .select = "gcv"});
  CHECK((result.best == 0 && !result.candidates[1].failure.empty()));
}

TEST_CASE("tuning goes forward in time if the outer splits do") {
  CHECK(compare(registry(), Made(200, 1, false).dataset(), {.models = {"ridge"}, .split = "timeseries:gap=2:k=3"})
            .plan.inner == "timeseries:k=5:gap=2");
}

TEST_CASE("a method that draws its own splits shares them, so that a difference is that of the errors") {
  for (const char* comparison : {"mcnemar", "5x2-f"}) {
    const CompareResult result =
        compare(registry(), Made(200, 2, true).dataset(), {.models = {"lda"}, .comparison = comparison});
    CHECK(result.comparisons[0].difference == near(result.models[0].error - result.models[1].error, 1e-12));
  }
}

TEST_CASE("the verdict does not claim what its test denies") {
  const CompareResult result =
      compare(registry(), Made(200, 2, true, 1e9).dataset(), {.models = {"knn:k=1"}, .estimator = "632"});
  CHECK(result.chosen == "knn");
  CompareResult contrary = result;
  contrary.comparisons[0] = {"knn", "baseline", 0.1, {0.05, 0.15}, 0.001, 0.001, true, true};
  CHECK(to_text(contrary).find("finds it worse than baseline") != std::string::npos);
}
