#include <doctest/doctest.h>

#include <numbers>

#include "runs.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

Domain unit_square() { return {{{.name = "x", .low = 0, .high = 1}, {.name = "y", .low = 0, .high = 1}}, {}, 2}; }

/// The median, over 21 seeds, of the lowest error that a run finds.
double typical_best(std::string_view spec, const Domain& domain, const ErrorOf& error_of) {
  std::vector<double> bests(21, infinity);
  for (std::size_t seed = 0; seed < bests.size(); ++seed) {
    for (const Point& point : history_of(spec, domain, error_of, seed).points())
      bests[seed] = std::min(bests[seed], error_of(point, 0));
  }
  std::ranges::sort(bests);
  return bests[bests.size() / 2];
}

double distance_from_target(const Point& point, Index /*split*/) { return std::hypot(point[0] - 0.8, point[1] - 0.3); }

/// The median distance from a target to the nearest of n uniform points in the unit square: (1 - pi r^2)^n = 1/2.
double median_distance_by_chance(double points) {
  return std::sqrt((1 - std::pow(0.5, 1 / points)) / std::numbers::pi);
}

}  // namespace

TEST_CASE("tpe proposes its startup at once, and then batches of distinct points") {
  const History history = history_of("tpe:trials=15:startup=5:batch=4", unit_square(), distance_from_target);
  CHECK(history.sizes() == Indices{5, 4, 4, 2});
  CHECK(history.distinct_points().size() == 15);
  CHECK(history.fits() == 30);
  CHECK(history_of("tpe:trials=3", unit_square()).sizes() == Indices{3});
}

TEST_CASE("tpe comes three times as near to an optimum as chance would") {
  for (const char* spec : {"tpe:trials=60", "tpe:trials=60:batch=4"})
    CHECK(typical_best(spec, unit_square(), distance_from_target) < median_distance_by_chance(60) / 3);
}

TEST_CASE("tpe learns from the splits that define an error") {
  const auto error_of = [](const Point& point, Index split) {
    return split == 1 ? undefined : distance_from_target(point, split);
  };
  CHECK(typical_best("tpe:trials=60", unit_square(), error_of) < median_distance_by_chance(60) / 3);
}

TEST_CASE("tpe avoids where fits fail, and goes on if they all do or no error is defined") {
  const auto left_fails = [](const Point& point, Index split) {
    return point[0] < 0.5 && split == 1 ? infinity : point[1];
  };
  const std::vector<Point> points = history_of("tpe:trials=110", unit_square(), left_fails).points();
  // By chance, 50 of the 100 points after the startup would fail, with a standard deviation of 5.
  CHECK(std::count_if(points.begin() + 10, points.end(), [](const Point& point) { return point[0] < 0.5; }) < 25);
  for (const double error : {infinity, undefined})
    CHECK(history_of("tpe", unit_square(), [=](const Point&, Index) { return error; }).distinct_points().size() == 50);
}

TEST_CASE("tpe finds the optimum of a logarithmic range, whole numbers and a list behind a choice") {
  Dimension size = list_of(9);
  size.parent = 0;
  size.parent_positions = {2};
  const Domain domain{{{.name = "kernel", .kind = Dimension::Kind::choice, .count = 3},
                       size,
                       {.name = "penalty", .low = 1e-4, .high = 1e4, .logarithmic = true},
                       {.name = "leaves", .low = 1, .high = 20, .integer = true}}};
  const auto error_of = [](const Point& point, Index /*split*/) {
    return (point[0] == 2 ? std::abs(point[1] - 6) / 8 : 1) + std::abs(std::log10(point[2]) + 2) / 4 +
           std::abs(point[3] - 7) / 20;
  };
  // One uniform point in 2,700 has an error below 0.1, so 100 of them would reach it once in 27 runs.
  CHECK(typical_best("tpe:trials=100", domain, error_of) < 0.1);
}

TEST_CASE("tpe finds the best of 1,000 listed points in 60 trials") {
  const auto error_of = [](const Point& point, Index /*split*/) { return std::abs(point[0] - 617); };
  CHECK(typical_best("tpe:trials=60", listed_domain(1000, 1), error_of) <= 1);
}
