#include <doctest/doctest.h>

#include <map>

#include "runs.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

double later_is_better(const Point& point, Index /*split*/) { return -point[0]; }

/// The table has a row for each split, in the order in which the race comes to them.
ErrorOf errors_from(std::vector<std::vector<double>> table) {
  return [table = std::move(table), rows = std::map<Index, std::size_t>()](const Point& point, Index split) mutable {
    return table[rows.emplace(split, rows.size()).first->second][static_cast<Index>(point[0])];
  };
}

}  // namespace

TEST_CASE("a race of 36 points on 10 folds takes 142 of the grid's 360 fits, as it forecasts") {
  const History history = history_of("race", listed_domain(36, 10), later_is_better);
  CHECK(history.sizes() == Indices{36, 18, 9, 5, 3});
  CHECK(history.fits() == 142);
  CHECK(history.proposals.back().points == std::vector<Point>{{33}, {34}, {35}});
  Indices splits;
  for (const Proposal& proposal : history.proposals)
    splits.insert(splits.end(), proposal.splits.begin(), proposal.splits.end());
  CHECK(std::ranges::is_permutation(splits, first_indices(10)));
  CHECK(search("race").forecast(listed_domain(36, 10)).fits == 142);
}

TEST_CASE("the last runner gets all its remaining splits at once") {
  const History history = history_of("race:keep=0.25", listed_domain(4, 5), later_is_better);
  CHECK(history.sizes() == Indices{4, 1});
  CHECK(history.proposals.back().splits.size() == 4);
  CHECK(search("race:keep=0.25").forecast(listed_domain(4, 5)).fits == 8);
}

TEST_CASE("a share that gives a whole number of places is not rounded up") {
  CHECK(history_of("race:keep=0.28:first=0.5", listed_domain(25, 2), later_is_better).sizes() == Indices{25, 7});
}

TEST_CASE("a point that is good only on the first splits does not win") {
  const auto errors = [](const Point& point, Index split) { return point[0] == 1 ? 0.3 : split < 30 ? 0.0 : 1.0; };
  CHECK(history_of("race", listed_domain(2, 100), errors).proposals.back().points == std::vector<Point>{{1}});
}

TEST_CASE("a race ranks by all the splits so far") {
  const History history =
      history_of("race", listed_domain(4, 3), errors_from({{1, 5, 6, 7}, {3, 2, 0, 0}, {9, 0, 0, 0}}));
  CHECK(history.proposals[1].points == std::vector<Point>{{0}, {1}});
  CHECK(history.proposals[2].points == std::vector<Point>{{0}});
}

TEST_CASE("those that tie with the leader go on, even if their sums differ by rounding") {
  const ErrorOf errors = errors_from({{0.1, 0.3, 0.2, 0.3}, {0.2, 0, 0.1, 0.1}, {0, 0, 0, 0}, {0, 0, 0, 0}});
  CHECK(history_of("race:first=0.5:keep=0.1", listed_domain(4, 4), errors).sizes() == Indices{4, 3});
}

TEST_CASE("a failed point drops out at once, but one always finishes") {
  const ErrorOf one_fails = errors_from({{1, infinity, 2}, {1, 1, 1}});
  CHECK(history_of("race:keep=1", listed_domain(3, 2), one_fails).proposals[1].points == std::vector<Point>{{0}, {2}});
  const History history = history_of("race", listed_domain(3, 5), [](const Point&, Index) { return infinity; });
  CHECK(history.sizes() == Indices{3, 1});
  CHECK(history.fits() == 7);
}

TEST_CASE("a split with an undefined error decides nothing but failures") {
  const ErrorOf errors = errors_from({{undefined, 0, 9, 9, infinity}, {4, 3, 2, 1, 0}, {0, 0, 0, 0, 0}});
  const History history = history_of("race", listed_domain(5, 3), errors);
  CHECK(history.sizes() == Indices{5, 4, 2});
  CHECK(history.proposals[2].points == std::vector<Point>{{2}, {3}});
  CHECK(history_of("race", listed_domain(5, 3), [](const Point&, Index) { return undefined; }).fits() == 15);
}

TEST_CASE("with a range a race draws its points") {
  const Domain domain{{{.name = "share", .low = 0, .high = 1}}, {}, 3};
  const History history = history_of("race:trials=20", domain, later_is_better);
  CHECK(history.sizes() == Indices{20, 10, 5});
  CHECK(history.distinct_points().size() == 20);
  CHECK(search("race:trials=20").forecast(domain).fits == 35);
}
