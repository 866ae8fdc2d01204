#include "tables.hpp"

namespace foldwise::testing {
namespace {

TEST_CASE("a forest comes much nearer to the truth than one of its trees") {
  // The truth is the first column, and the noise has variance 1.
  const MixedSample table{gaussian_sample(1000, 4, 0, 1)};
  const Sample test = gaussian_sample(1000, 4, 0, 2);
  std::vector<double> truth;
  for (Index row = 0; row < 1000; ++row) truth.push_back(test.matrix()(row, 0));
  const auto excess = [&](const std::string& spec) {
    return mean_squared_distance(table.predict(spec, test.features).values, truth);
  };
  CHECK(excess("forest:trees=1:leaf=1") > 0.8);
  CHECK(excess("forest:trees=100:leaf=1") < 0.2);
  CHECK(excess("forest:trees=100:leaf=1:extra=yes") < 0.2);
}

TEST_CASE("a bootstrap sample holds 1 - 1/e of the rows, and an extremely randomized tree all of them") {
  const Sample sample = gaussian_sample(250, 2, 0, 1);
  const double expected = 250 * (1 - std::pow(1 - 1.0 / 250, 250));
  CHECK(fact_of(sample, "forest:trees=200:leaf=1", "trees.leaves") / 200 == doctest::Approx(expected).epsilon(0.01));
  CHECK(fact_of(sample, "forest:trees=10:leaf=1:extra=yes", "trees.leaves") == 2500);
}

TEST_CASE("one more vote keeps every probability above 0") {
  // Nine trees agree. The tenth vote is divided as 3 + 1, 1 + 1 and 0 + 1 rows of 7.
  const auto found = counting_sample({0, 0, 0, 1}, 3).predict("forest:trees=9:extra=yes", {1});
  CHECK(distance(found.probabilities, std::vector{(9 + 4.0 / 7) / 10, 2.0 / 70, 1.0 / 70}) < 1e-15);
}

TEST_CASE("a node draws more columns if those that it drew cannot split it") {
  MixedSample table{{.class_count = 2}};
  for (Index row = 0; row < 20; ++row) {
    for (Index column = 0; column < 20; ++column) table.sample.features.push_back(row == column ? 1 : 0);
    table.sample.targets.push_back(static_cast<double>(row % 2));
  }
  CHECK(table.fitted_values("forest:trees=1:features=0.01:extra=yes").values == table.sample.targets);
}

TEST_CASE("a forest finds a category among columns of noise") {
  for (const Index classes : {2, 3}) {
    MixedSample table{gaussian_sample(1500, 4, classes, 1), {30}};
    for (Index row = 0; row < 1500; ++row) {
      table.sample.features[4 * row] = static_cast<double>(row % 30);
      table.sample.targets[row] = static_cast<double>(row % 30 * 7 % 11 % classes);
    }
    std::vector<double> fresh = gaussian_sample(30, 4, 0, 2).features;
    for (Index row = 0; row < 30; ++row) fresh[4 * row] = static_cast<double>(row);
    const std::vector<double> expected(table.sample.targets.begin(), table.sample.targets.begin() + 30);
    CHECK(table.predict("forest:trees=30", fresh).values == expected);
  }
}

}  // namespace
}  // namespace foldwise::testing
