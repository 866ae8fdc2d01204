// What tree, forest and boost all promise.
#include "system/threads.hpp"
#include "tables.hpp"

namespace foldwise::testing {
namespace {

const std::vector<std::string> small_models{"tree:leaf=3", "forest:trees=6", "forest:trees=6:extra=yes",
                                            "boost:trees=6:features=0.6", "boost:trees=6:extra=yes:leaf=2"};

/// Runs `check(spec, table)` for every small model on numbers, two classes and four.
template <class Check>
void for_each_model(Index rows, const Check& check) {
  for (const Index classes : {0, 2, 4}) {
    for (const std::string& spec : small_models) {
      CAPTURE(classes);
      CAPTURE(spec);
      check(spec, mixed_sample(rows, classes, 1));
    }
  }
}

TEST_CASE("a path gives the bits of plain fits") {
  for (const Index classes : {0, 2, 4}) {
    const MixedSample table = mixed_sample(400, classes, 1);
    const Sample test = mixed_sample(300, classes, 2).sample;
    for (const std::string search : {"tree:depth=2,6:leaf=1,9", "forest:trees=9,1,4:extra=no,yes",
                                     "boost:trees=40,1,7:rate=0.1,0.5:features=0.5:patience=0,3"}) {
      CAPTURE(search);
      const std::vector<ModelHandle> settings = models(search);
      table.with_training(table.all_outputs(), [&](const TrainingSet& training) {
        std::vector<PredictionStore> cells(settings.size());
        const auto put = [&](Index setting, Index /*split*/, const Predictions& cell) { cells[setting].append(cell); };
        ModelHandle::path(settings, training, test.matrix(), put, Call(services()));
        for (std::size_t setting = 0; setting < settings.size(); ++setting) {
          const auto plain = settings[setting].fit(training, Call(services()));
          CHECK(distance(cells[setting], predict(*plain, test.matrix(), classes, training.outputs)) == 0);
        }
      });
    }
  }
}

TEST_CASE("any number of threads gives the same bits") {
  for_each_model(9000, [](const std::string& spec, const MixedSample& table) {
    std::array<PredictionStore, 2> found;
    with_threads(1, [&] { found[0] = table.fitted_values(spec); });
    with_threads(4, [&] { found[1] = table.fitted_values(spec); });
    CHECK(distance(found[0], found[1]) == 0);
  });
}

TEST_CASE("the seed decides a forest and boosting, and not a tree") {
  const MixedSample table = mixed_sample(200, 0, 1);
  for (const std::string& spec : small_models)
    CHECK((saved_state(*table.fit(spec, 1)) == saved_state(*table.fit(spec, 2))) == spec.starts_with("tree"));
}

TEST_CASE("a row is predicted alone as it is among others") {
  const MixedSample table = mixed_sample(300, 3, 1);
  const auto fitted = table.fit("boost:trees=100");
  const Matrix rows = table.sample.matrix();
  PredictionStore alone;
  for (Index row = 0; row < rows.rows; ++row)
    alone.append(predict(*fitted, rows.slice(row, 1), 3, with_probabilities).view());
  CHECK(distance(alone, predict(*fitted, rows, 3, with_probabilities)) == 0);
}

TEST_CASE("the unit of the weights does not matter") {
  for_each_model(300, [](const std::string& spec, const MixedSample& table) {
    for (const double unit : {1e-60, 1000.0}) {
      MixedSample scaled = table;
      for (double& weight : scaled.sample.weights) weight *= unit;
      CHECK(distance(scaled.fitted_values(spec), table.fitted_values(spec)) < 1e-9);
    }
  });
}

TEST_CASE("a weight counts as that many copies of its row") {
  for (const Index classes : {0, 2, 3}) {
    MixedSample weighted{gaussian_sample(200, 1, classes, 1)};
    Indices copies;
    for (Index row = 0; row < 200; ++row) {
      copies.insert(copies.end(), 1 + row % 3, row);
      weighted.sample.weights.push_back(static_cast<double>(1 + row % 3));
    }
    MixedSample copied{weighted.sample.subset(copies)};
    copied.sample.weights.clear();
    for (const std::string spec : {"tree:depth=2:leaf=1", "boost:trees=3:leaves=3:leaf=1:rows=1:lambda=0"})
      CHECK(distance(weighted.fitted_values(spec), copied.predict(spec, weighted.sample.features)) < 1e-5);
  }
}

TEST_CASE("the target of a row without weight changes nothing") {
  for (const std::string& spec : small_models) {
    MixedSample table = mixed_sample(300, 0, 1);
    table.sample.weights[7] = 0;
    const PredictionStore before = table.fitted_values(spec);
    table.sample.targets[7] = 1e30;
    CHECK(distance(table.fitted_values(spec), before) == 0);
  }
}

TEST_CASE("weights of very different sizes give finite predictions") {
  for_each_model(300, [](const std::string& spec, MixedSample table) {
    for (Index row = 0; row < 300; ++row) table.sample.weights[row] = std::pow(10.0, row % 60 - 30);
    const PredictionStore found = table.fitted_values(spec);
    CHECK(distance(found, found) == 0);
  });
}

TEST_CASE("a loaded model predicts the same bits, and a damaged one is refused or safe") {
  for_each_model(60, [](const std::string& spec, const MixedSample& table) {
    const ModelHandle handle = first_setting(spec);
    const Matrix rows = table.sample.matrix();
    const Index classes = table.sample.class_count;
    const auto reloaded = [&](std::string_view bytes, Index columns, Index class_count) {
      const auto loaded = handle.load({bytes, 1, columns, class_count}, Call(services()));
      return predict(*loaded, rows, classes, table.all_outputs());
    };
    const std::string bytes = saved_state(*table.fit(spec));
    CHECK(distance(reloaded(bytes, rows.columns, classes), table.fitted_values(spec)) == 0);
    CHECK_THROWS_AS(reloaded(bytes, 1, classes), InvalidInput);
    CHECK_THROWS_AS(reloaded(bytes, rows.columns, 3), InvalidInput);
    CHECK_THROWS_AS(reloaded(bytes + '\0', rows.columns, classes), InvalidInput);
    for (std::size_t at = 0; at < bytes.size(); at += 1 + at / 200) {
      CHECK_THROWS_AS(reloaded(bytes.substr(0, at), rows.columns, classes), InvalidInput);
      std::string damaged = bytes;
      damaged[at] = static_cast<char>(~damaged[at]);
      try {
        reloaded(damaged, rows.columns, classes);
      } catch (const InvalidInput&) {
        continue;
      }
    }
  });
}

/// The saved state of one stump that asks whether the code of the only column is 70.
struct SavedStump {
  std::uint8_t link = 1;
  std::uint64_t list = std::uint64_t{1} << 32U;
  std::int32_t left = 0;
  std::int32_t right = -1;
  std::uint32_t column = 0;
  std::uint8_t test = 2;
  double value = 5;
  std::uint32_t output = 0;
  std::uint8_t is_last = 1;

  [[nodiscard]] std::vector<double> predictions() const {
    ByteWriter state;
    const auto write = [&](const auto&... values) { (state.write(values), ...); };
    write(link, std::vector{10.0}, Index{1});
    write(1U, list, left, right, column, test, std::uint8_t{0});
    write(2U, 0.0, 0U, std::uint8_t{1}, value, output, is_last, std::vector{70U});
    const std::vector<double> cells{69, 70, 71, undefined};
    return predict(*model("boost").load({state.bytes(), 1, 1, 0}, Call(services())), {cells.data(), 4, 1}, 0).values;
  }
};

TEST_CASE("the loader checks every index") {
  CHECK(SavedStump{}.predictions() == std::vector<double>{10, 15, 10, 10});
  for (const SavedStump& damaged : {SavedStump{.link = 3},
                                    {.link = 6},
                                    {.list = 0},
                                    {.list = SavedStump{}.list + 1},
                                    {.list = ~std::uint64_t{0}},
                                    {.left = 1},
                                    {.right = -2},
                                    {.right = std::numeric_limits<std::int32_t>::min()},
                                    {.column = 1},
                                    {.test = 3},
                                    {.value = infinity},
                                    {.output = 1},
                                    {.is_last = 0},
                                    {.is_last = 2}})
    CHECK_THROWS_AS(std::ignore = damaged.predictions(), InvalidInput);
}

TEST_CASE("a fit can be cancelled") {
  for (const std::string& spec : small_models) check_cancellation(spec, gaussian_sample(100, 2, 2, 1));
}

TEST_CASE("a setting out of range is refused") {
  for (const std::string spec :
       {"tree:depth=0", "forest:trees=0", "forest:features=1.5", "boost:rate=0", "boost:leaves=1", "boost:leaf=0",
        "boost:rows=0", "boost:lambda=-1", "boost:extra=maybe", "boost:patience=-1"})
    CHECK_THROWS_AS(models(spec), InvalidInput);
}

TEST_CASE("the ends of every range can be fitted") {
  const MixedSample table = mixed_sample(100, 3, 1);
  for (const std::string spec :
       {"tree:leaf=1e15:depth=1e15", "forest:trees=2:features=1e-300", "boost:trees=2:leaves=1e15:leaf=1",
        "boost:trees=2:rows=1e-300:features=1e-300", "boost:trees=2:lambda=1e308", "boost:trees=2:leaf=1e15",
        "boost:trees=300:rate=1:lambda=0:leaf=1"}) {
    CAPTURE(spec);
    const PredictionStore found = table.fitted_values(spec);
    CHECK(distance(found, found) == 0);
  }
}

}  // namespace
}  // namespace foldwise::testing
