#include <doctest/doctest.h>

#include <cmath>
#include <foldwise/random.hpp>
#include <set>

#include "registry/splitting.hpp"
#include "support/components.hpp"
#include "support/scratch.hpp"
#include "support/side_table.hpp"

namespace foldwise::testing {
namespace {

struct Map {
  std::vector<double> x{};
  std::vector<double> y{};
  Indices groups{};
  Indices ids{};

  /// Whole coordinates from -20 to 19, so that places repeat, and lie on the edges of squares and of buffers.
  static Map scattered(Index count) {
    Random random(1);
    Map map;
    for (Index row = 0; row < count; ++row) {
      map.x.push_back(static_cast<double>(random.below(40) - 20));
      map.y.push_back(static_cast<double>(random.below(40) - 20));
    }
    return map;
  }

  [[nodiscard]] Splits split(const std::string& parameters, std::uint64_t seed = 0,
                             std::vector<std::string>* warnings = nullptr) const {
    const SideTable sides({{"east", x}, {"north", y}});
    const Call call(services(), seed);
    Splits found = draw_splits(instance("splitter", "blocks:x=east:y=north" + parameters),
                               {.targets = x, .ids = ids, .groups = groups, .sides = sides.view()}, call);
    if (warnings != nullptr) *warnings = call.warnings();
    return found;
  }

  [[nodiscard]] std::string warnings(const std::string& parameters) const {
    std::vector<std::string> all;
    std::ignore = split(parameters, 0, &all);
    return std::accumulate(all.begin(), all.end(), std::string());
  }
};

TEST_CASE("each square is tested in one fold, and the folds are about equal") {
  const Map map = Map::scattered(1000);
  const Splits folds = map.split(":side=5:k=4");
  REQUIRE(folds.size() == 4);
  std::map<std::pair<Index, Index>, std::set<const Split*>> folds_of_square;
  Indices times_tested(1000);
  for (const Split& fold : folds) {
    CHECK_FALSE(fold.training);
    CHECK(std::abs(std::ssize(fold.test) - 250) < 25);
    for (const Index row : fold.test) {
      folds_of_square[{static_cast<Index>(map.x[row] + 20) / 5, static_cast<Index>(map.y[row] + 20) / 5}].insert(&fold);
      ++times_tested[row];
    }
  }
  CHECK(times_tested == Indices(1000, 1));
  CHECK(folds_of_square.size() == 64);
  for (const auto& square : folds_of_square) CHECK(square.second.size() == 1);
}

TEST_CASE("the seed deals the blocks, and each repeat deals them anew") {
  const Map map = Map::scattered(300);
  CHECK(map.split(":k=3", 1) == map.split(":k=3", 1));
  CHECK(map.split(":k=3", 1) != map.split(":k=3", 2));
  const Splits repeated = map.split(":k=3:repeats=2");
  CHECK(repeated.at(3).tag == 1);
  CHECK(repeated[0].test != repeated[3].test);
}

TEST_CASE("the default side makes 50 squares of the extent, or of the length of a strip") {
  Map map = Map::scattered(300);
  map.x.insert(map.x.end(), {-50, 50});
  map.y.insert(map.y.end(), {-25.5, 25.5});
  CHECK(map.split("") == map.split(":side=10.0995"));  // sqrt(100 * 51 / 50)
  map.y.assign(map.y.size(), 7);
  CHECK(map.split("") == map.split(":side=2"));
}

TEST_CASE("a buffer drops exactly the rows within its distance of a test row") {
  const Map map = Map::scattered(400);
  for (const Split& fold : map.split(":side=10:buffer=5:k=8")) {
    Indices expected;
    for (Index row = 0; row < 400; ++row) {
      const auto is_near = [&](Index tested) {
        return std::pow(map.x[row] - map.x[tested], 2) + std::pow(map.y[row] - map.y[tested], 2) <= 25;
      };
      if (std::none_of(fold.test.begin(), fold.test.end(), is_near)) expected.push_back(row);
    }
    CHECK(fold.training == expected);
  }
}

TEST_CASE("a group goes with the square that holds most of it") {
  // Group 2 has one row in the first square and two in the second. Group 4 alone reaches into the third.
  const Map map{{0, 0, 1, 1, 1, 1, 1, 2}, std::vector<double>(8), {1, 2, 2, 2, 3, 4, 4, 4}};
  const Splits folds = map.split(":side=1:k=2");
  CHECK(folds.at(0).test == Indices{1, 2, 3, 4, 5, 6, 7});
  CHECK(folds.at(1).test == Indices{0});
  check_refusal([&] { return map.split(":side=1:k=3"); }, {"lie in 2", "each group in one"});
}

TEST_CASE("a row that was drawn twice stays on one side") {
  const Map map{.x = {0, 5, 0, 9}, .y = {0, 0, 0, 0}, .ids = {7, 8, 7, 9}};
  CHECK(map.split(":side=1:k=3").at(0).test == Indices{0, 2});
}

TEST_CASE("blocks that cannot work are refused") {
  const Map map = Map::scattered(400);
  check_refusal([&] { return map.split(":side=20"); }, {"at least 10 blocks", "lie in 4", "Lower side or k"});
  check_refusal([&] { return map.split(":buffer=100"); }, {"no training rows", "Lower buffer"});
  check_refusal([] { return Map{{1, 1}, {2, 2}}.split(":k=2"); }, {"lie in 1", "check x and y"});
  const SideTable towns({{"town", {0, 1}}}, {"Ulm", "Bonn"});
  const std::vector<double> targets(2);
  check_refusal([&] { splits("blocks:x=town:y=town", {.targets = targets, .sides = towns.view()}); },
                {"\"town\" holds categories", "--group town"});
}

TEST_CASE("blocks that would mislead bring a warning") {
  Map map = Map::scattered(400);
  CHECK(map.warnings(":buffer=1").empty());
  CHECK(map.warnings(":side=0.1").find("as kfold does") != std::string::npos);
  CHECK(map.warnings(":side=5:buffer=7").find("more than half") != std::string::npos);
  Map roaming = map;
  for (Index row = 0; row < 400; ++row) roaming.groups.push_back(row / 4);
  CHECK(roaming.warnings("").find("groups spread") != std::string::npos);
  map.x.resize(800);
  map.y.resize(800);
  CHECK(map.warnings("").find("far from equal") != std::string::npos);
}

}  // namespace
}  // namespace foldwise::testing
