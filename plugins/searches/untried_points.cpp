#include "untried_points.hpp"

namespace foldwise::searches {
namespace {

double combinations_below(const Domain& domain, Index parent, Index position);

/// The number of distinct points along one dimension and those that depend on it. A real range has infinitely many.
double combinations_along(const Domain& domain, Index place) {
  const Dimension& dimension = domain.dimensions[place];
  if (dimension.kind == Dimension::Kind::range)
    return dimension.integer || dimension.low == dimension.high ? dimension.high - dimension.low + 1 : infinity;
  double sum = 0;
  for (Index position = 0; position < dimension.count; ++position) sum += combinations_below(domain, place, position);
  return sum;
}

/// The same for all the dimensions that have an effect while `parent` is at `position`. The parent -1 is the root.
double combinations_below(const Domain& domain, Index parent, Index position) {
  double product = 1;
  for (Index place = parent + 1; place < std::ssize(domain.dimensions); ++place) {
    const Dimension& child = domain.dimensions[place];
    if (child.parent == parent && (parent < 0 || std::ranges::count(child.parent_positions, position) > 0))
      product *= combinations_along(domain, place);
  }
  return product;
}

}  // namespace

Index possible_trials(const Domain& domain, Index trials) {
  if (!domain.listed.empty()) return std::min(trials, std::ssize(domain.listed));
  return static_cast<Index>(std::min(static_cast<double>(trials), combinations_below(domain, -1, 0)));
}

Point effective_part(const Domain& domain, Point point) {
  for (Index place = 0; place < std::ssize(point); ++place) {
    if (!domain.has_effect(place, point)) point[place] = undefined;
  }
  return point;
}

Point uniform_point(const Domain& domain, Random& random) {
  Point point;
  for (const Dimension& dimension : domain.dimensions) point.push_back(dimension.at(random.uniform()));
  return effective_part(domain, std::move(point));
}

UntriedPoints::UntriedPoints(const Domain& domain) : domain_(domain) {
  for (const Point& point : domain.listed) listed_.insert(key_of(point));
}

bool UntriedPoints::contains(const Point& point) const {
  const Point key = key_of(point);
  return !tried_.contains(key) && (listed_.empty() || listed_.contains(key));
}

void UntriedPoints::remove(const Point& point) { tried_.insert(key_of(point)); }

std::optional<Point> UntriedPoints::draw(Random& random) const {
  // This many draws almost surely find the last untried point of 100,000. There must be a limit, because a real range
  // can be so narrow that all of its few floating-point numbers have been tried.
  constexpr Index most_attempts = 3'000'000;
  for (Index attempt = 0; attempt < most_attempts; ++attempt) {
    Point point =
        listed_.empty() ? uniform_point(domain_, random) : domain_.listed[random.below(std::ssize(domain_.listed))];
    if (contains(point)) return point;
  }
  return std::nullopt;
}

/// NaN has no order, so infinity stands for it.
Point UntriedPoints::key_of(const Point& point) const {
  Point key = effective_part(domain_, point);
  for (double& coordinate : key) {
    if (std::isnan(coordinate)) coordinate = infinity;
  }
  return key;
}

std::vector<Point> random_points(const Domain& domain, Index trials, std::uint64_t seed) {
  Random random(seed);
  UntriedPoints untried(domain);
  std::vector<Point> points;
  for (Index left = possible_trials(domain, trials); left > 0; --left) {
    const std::optional<Point> point = untried.draw(random);
    if (!point) break;
    untried.remove(*point);
    points.push_back(*point);
  }
  return points;
}

}  // namespace foldwise::searches
