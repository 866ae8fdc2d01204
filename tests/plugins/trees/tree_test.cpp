// The learner that all three models share, seen through a single tree.
#include <set>

#include "tables.hpp"

namespace foldwise::testing {
namespace {

using Numbers = std::vector<double>;

constexpr double gap = undefined;
constexpr std::string_view stump = "tree:depth=1:leaf=1";

TEST_CASE("a tree is scikit-learn's") {
  const Sample queries = stored_queries("trees");
  const auto predicted = [&](const std::string& targets, Index classes) {
    return MixedSample{stored_sample("trees", targets, classes)}.predict("tree:depth=5:leaf=8", queries.features);
  };
  // The weights are held in single precision.
  CHECK(distance(predicted("numbers", 0).values, reference("trees", "fit.numbers")) < 1e-6);
  CHECK(distance(predicted("two", 2).probabilities, reference("trees", "fit.two")) < 1e-6);
  CHECK(distance(predicted("four", 4).probabilities, reference("trees", "fit.four")) < 1e-6);
}

TEST_CASE("a threshold lies halfway between the node's own values") {
  // The root parts the first column. Each child then has only every other value of the second.
  const MixedSample table{{{0, 1, 0, 9, 1, 2, 1, 4}, {0, 1, 100, 101}}};
  CHECK(table.predict("tree:leaf=1", {0, 5, 0, 5.01, 1, 3, 1, 3.01}).values == Numbers{0, 1, 100, 101});
}

TEST_CASE("neighbouring and extreme doubles are told apart") {
  const Numbers cells{-1.7e308, 1, std::nextafter(1.0, 2.0), 1e15, 1e15 + 1, 1.7e308};
  const MixedSample table{{cells, {1, 2, 3, 4, 5, 6}}};
  CHECK(table.fitted_values("tree:leaf=1").values == table.sample.targets);
}

TEST_CASE("255 values are split exactly, and more fall into bins of about equal size") {
  const auto leaf_sizes = [](const MixedSample& table) {
    std::map<double, Index> sizes;
    for (const double value : table.fitted_values("tree:leaf=1").values) ++sizes[value];
    std::multiset<Index> sorted;
    for (const auto& [value, size] : sizes) sorted.insert(size);
    return sorted;
  };
  const auto line = [](Index rows) {
    MixedSample table = counting_sample(Numbers(rows));
    table.sample.targets = table.sample.features;
    return table;
  };
  CHECK(leaf_sizes(line(255)).count(1) == 255);
  CHECK(leaf_sizes(line(2550)).count(10) == 255);

  MixedSample mostly_one_value = line(10'000);
  for (double& cell : mostly_one_value.sample.features) cell = std::min(cell, 1017.0);
  CHECK(leaf_sizes(mostly_one_value).count(4) == 254);

  // Beyond 65,536 rows the quantiles come from a sample.
  const auto sampled = leaf_sizes(line(102'000));
  CHECK(sampled.size() == 255);
  CHECK(*sampled.begin() >= 390);
  CHECK(*sampled.rbegin() <= 410);
}

TEST_CASE("an enormous target does not blur the others") {
  const MixedSample table = counting_sample({1, 1, 1.001, 1.001, 1e15});
  CHECK(table.fitted_values("tree:depth=2:leaf=1").values == table.sample.targets);
}

TEST_CASE("a split without gain is made, since those below it may have some") {
  const MixedSample exclusive_or{{{0, 0, 0, 1, 1, 0, 1, 1}, {0, 1, 1, 0}, 2}};
  CHECK(exclusive_or.fitted_values("tree:leaf=1").values == exclusive_or.sample.targets);
}

TEST_CASE("gaps join the side that they resemble") {
  const Numbers cells{1, 2, 3, 4, gap, gap};
  for (const Numbers& targets : {Numbers{0, 0, 1, 1, 0, 0}, {0, 0, 1, 1, 1, 1}, {0, 0, 0, 0, 1, 1}}) {
    for (const std::string spec : {"tree:depth=1:leaf=1", "boost:trees=1:rate=1:leaves=2:leaf=1:rows=1:lambda=0"})
      CHECK(distance(MixedSample{{cells, targets}}.fitted_values(spec).values, targets) < 1e-6);
  }
  // Of three classes, the best stump parts the largest from the others.
  const MixedSample classes{{cells, {0, 1, 2, 2, 2, 2}, 3}};
  CHECK(classes.predict(stump, {gap, 2}).probabilities == Numbers{0, 0, 1, 0.5, 0.5, 0});
}

/// The weighted Brier score of the best split of any column, with the gaps on either side, by the plain loop.
double lowest_impurity(const Sample& sample) {
  const Matrix cells = sample.matrix();
  const auto impurity = [&](Index column, double threshold, bool gaps_go_right) {
    std::array<Numbers, 2> sides{Numbers(sample.class_count), Numbers(sample.class_count)};
    for (Index row = 0; row < cells.rows; ++row) {
      const bool right = std::isnan(cells(row, column)) ? gaps_go_right : cells(row, column) > threshold;
      sides[right ? 1 : 0][sample.rows().label(row)] += sample.weights[row];
    }
    double sum = 0;
    for (const Numbers& side : sides) {
      const double total = std::accumulate(side.begin(), side.end(), 0.0);
      for (const double weight : side) sum += weight > 0 ? weight * (1 - weight / total) : 0;
    }
    return sum;
  };
  double lowest = infinity;
  for (Index at = 0; at < std::ssize(sample.features); ++at) {
    for (const bool gaps_go_right : {false, true})
      lowest = std::min(lowest, impurity(at % cells.columns, sample.features[at], gaps_go_right));
  }
  return lowest;
}

TEST_CASE("a split of many classes with gaps is the best of all") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    MixedSample table{gaussian_sample(80, 3, 4, seed)};
    Sample& sample = table.sample;
    Random random(seed);
    for (double& cell : sample.features) cell = random.below(4) == 0 ? gap : cell;
    // Rows without weight have bins all the same. So the root may leave most bins empty, as a deep node does.
    sample.weights.assign(80, 0);
    std::fill_n(sample.weights.begin(), 10 + seed, 1);
    const Numbers shares = table.fitted_values(stump).probabilities;
    double impurity = 0;
    for (Index row = 0; row < 80; ++row)
      impurity += sample.weights[row] * (1 - shares[4 * row + sample.rows().label(row)]);
    CHECK(impurity == doctest::Approx(lowest_impurity(sample)));
  }
}

TEST_CASE("a split of gaps from numbers holds for any number") {
  const MixedSample table{{{1, 2, gap, gap}, {0, 0, 1, 1}}};
  CHECK(table.predict(stump, {-1e300, 1e300, gap}).values == Numbers{0, 0, 1});
}

TEST_CASE("a gap that training never saw follows the most rows") {
  CHECK(counting_sample({0, 5, 5}).predict(stump, {gap}).values == Numbers{5});
  CHECK(counting_sample({0, 0, 5}).predict(stump, {gap}).values == Numbers{0});
}

TEST_CASE("one split parts any set of levels") {
  for (const Index levels : {3, 40, 64, 65, 255, 256, 5000}) {
    CAPTURE(levels);
    Random random(levels);
    Numbers sides{0, 1};
    while (std::ssize(sides) < levels) sides.push_back(static_cast<double>(random.below(2)));
    MixedSample table{.level_counts = {levels}};
    for (Index row = 0; row < 12 * levels; ++row) {
      table.sample.features.push_back(static_cast<double>(row % levels));
      table.sample.targets.push_back(sides[row % levels]);
    }
    CHECK(table.fitted_values(stump).values == table.sample.targets);
    const auto boosted = table.fitted_values("boost:trees=1:rate=1:leaves=2:leaf=1:rows=1:lambda=0");
    CHECK(distance(boosted.values, table.sample.targets) < 1e-6);
  }
}

TEST_CASE("the split of a category is the best of all its subsets") {
  constexpr Index levels = 8;
  MixedSample table{gaussian_sample(100, 1, 0, 1), {levels}};
  Sample& sample = table.sample;
  for (Index row = 0; row < 100; ++row) sample.features[row] = static_cast<double>(row * row % 97 % levels);
  double lowest = infinity;
  for (unsigned subset = 1; subset + 1 < 1U << levels; ++subset) {
    const auto side = [&](Index row) { return subset >> static_cast<unsigned>(sample.features[row]) & 1U; };
    std::array<double, 2> sums{};
    std::array<double, 2> counts{};
    for (Index row = 0; row < 100; ++row) {
      sums[side(row)] += sample.targets[row];
      ++counts[side(row)];
    }
    Numbers means;
    for (Index row = 0; row < 100; ++row) means.push_back(sums[side(row)] / counts[side(row)]);
    lowest = std::min(lowest, mean_squared_distance(means, sample.targets));
  }
  CHECK(mean_squared_distance(table.fitted_values(stump).values, sample.targets) == doctest::Approx(lowest));
}

TEST_CASE("the gaps of a category are a level, and without any an unseen level follows the most rows") {
  const MixedSample with_gaps{{{0, 1, 2, 2, 2, gap}, {7, 0, 0, 0, 0, 7}}, {3}};
  CHECK(with_gaps.predict(stump, {0, 1, 2, gap}).values == Numbers{7, 0, 0, 7});
  const MixedSample without{{{0, 1, 2, 2, 2}, {0, 7, 7, 7, 7}}, {3}};
  CHECK(without.predict(stump, {0, gap}).values == Numbers{0, 7});
}

TEST_CASE("a column of nothing but gaps is ignored") {
  const MixedSample table{{{gap, 1, gap, 2}, {3, 4}}};
  CHECK(table.predict(stump, {0, 1, 0, 2}).values == Numbers{3, 4});
}

TEST_CASE("leaf counts rows, whatever they weigh") {
  MixedSample table = counting_sample({9, 0, 0, 0});
  table.sample.weights = {8, 1, 1, 1};
  CHECK(distance(table.fitted_values("tree:leaf=2").values, Numbers{8, 8, 0, 0}) < 1e-6);
  CHECK(fact_of(table.sample, "tree:leaf=3", "trees.leaves") == 1);
}

TEST_CASE("an unlimited tree reproduces its training rows") {
  for (const Index classes : {0, 2, 11}) {
    const MixedSample table = mixed_sample(700, classes, 1);
    CHECK(table.fitted_values("tree:leaf=1").values == table.sample.targets);
  }
}

}  // namespace
}  // namespace foldwise::testing
