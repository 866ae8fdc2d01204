#include <doctest/doctest.h>

#include "runs.hpp"

using namespace foldwise;
using namespace foldwise::testing;

TEST_CASE("a grid proposes every listed point on every split at once") {
  const History history = history_of("grid", listed_domain(3, 2));
  REQUIRE(history.proposals.size() == 1);
  CHECK(history.points() == std::vector<Point>{{0}, {1}, {2}});
  CHECK(history.proposals[0].splits == Indices{0, 1});
  CHECK(search("grid").forecast(listed_domain(3, 2)).fits == 6);
}

TEST_CASE("a grid refuses a range, and names it and the remedy") {
  const Domain domain{{list_of(2), {.name = "gamma", .low = 1, .high = 9, .logarithmic = true}}};
  CHECK_THROWS_WITH_AS(
      with_flags([&] { return search("grid").forecast(domain); }),
      "a grid needs a list of values, but gamma has a range. Give it a count, such as @10log, or pass --search tpe.",
      InvalidInput);
}

TEST_CASE("random draws are even over a range, or over its logarithm") {
  const Domain domain{{{.name = "plain", .low = 1, .high = 100},
                       {.name = "logarithmic", .low = 1, .high = 100, .logarithmic = true},
                       {.name = "whole", .low = 1, .high = 4, .integer = true}}};
  const History history = history_of("random:trials=4000", domain);
  REQUIRE(history.sizes() == Indices{4000});
  const auto share_up_to = [points = history.points()](Index place, double limit) {
    return static_cast<double>(std::ranges::count_if(points, [&](const Point& one) { return one[place] <= limit; })) /
           4000;
  };
  // A share of 4,000 draws has a standard error of at most 0.008.
  CHECK(std::abs(share_up_to(0, 10) - 9.0 / 99) < 0.025);
  CHECK(std::abs(share_up_to(1, 10) - 0.5) < 0.025);
  CHECK(std::abs(share_up_to(2, 1) - 0.25) < 0.025);
}

TEST_CASE("a search that draws tries each point of a small domain once, and forecasts that") {
  // The first choice has 1 point, and each of the other two has the 4 whole numbers from 2 to 5.
  const Domain conditional{
      {{.name = "kernel", .kind = Dimension::Kind::choice, .count = 3},
       {.name = "degree", .low = 2, .high = 5, .integer = true, .parent = 0, .parent_positions = {1, 2}}},
      {},
      2};
  const Domain portfolio{{list_of(3), list_of(3)}, {{0, 2}, {1, undefined}, {1, 1}}, 2};
  for (const char* spec : {"random", "tpe:startup=2", "tpe:startup=1:batch=4", "race:first=1"}) {
    CAPTURE(spec);
    const History history = history_of(spec, conditional);
    CHECK(history.points().size() == 9);
    CHECK(history.distinct_points().size() == 9);
    CHECK(search(spec).forecast(conditional).candidates == 9);
    CHECK(search(spec).forecast(conditional).fits == 18);
    CHECK(history_of(spec, portfolio).distinct_points() == std::set<Point>{{0, 2}, {1, -1}, {1, 1}});
    CHECK(search(spec).forecast(portfolio).candidates == 3);
  }
}

TEST_CASE("a search that draws ends on a range that holds only two numbers") {
  const Domain domain{{{.name = "narrow", .low = 1, .high = std::nextafter(1.0, 2.0)}}};
  CHECK(history_of("random:trials=3", domain).points().size() == 2);
}

TEST_CASE("the seed decides the draws") {
  const Domain domain = listed_domain(1000, 1);
  for (const char* spec : {"random:trials=20", "tpe:trials=20"}) {
    CHECK(history_of(spec, domain, flat, 1).distinct_points().size() == 20);
    CHECK(history_of(spec, domain, flat, 1).points() == history_of(spec, domain, flat, 1).points());
    CHECK(history_of(spec, domain, flat, 1).points() != history_of(spec, domain, flat, 2).points());
  }
}
