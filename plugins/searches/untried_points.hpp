// Counting the points of a domain, and drawing them so that none comes twice.
#pragma once

#include <foldwise/random.hpp>
#include <foldwise/search.hpp>
#include <optional>
#include <set>

namespace foldwise::searches {

/// `trials`, or the number of points in the domain if that is lower.
Index possible_trials(const Domain& domain, Index trials);

/// The same point, with NaN along each dimension that has no effect there.
Point effective_part(const Domain& domain, Point point);

/// Uniform along each dimension, or uniform in the logarithm. It need not be one of the listed points.
Point uniform_point(const Domain& domain, Random& random);

/// The points that a run has not proposed yet. If the domain lists points, then no others count. Two points are the
/// same if they differ only along dimensions that have no effect.
class UntriedPoints {
 public:
  /// It keeps a reference to the domain.
  explicit UntriedPoints(const Domain& domain);

  [[nodiscard]] bool contains(const Point& point) const;
  void remove(const Point& point);
  /// One of them at random, which stays untried. Nothing if it finds none.
  [[nodiscard]] std::optional<Point> draw(Random& random) const;

 private:
  [[nodiscard]] Point key_of(const Point& point) const;

  const Domain& domain_;
  std::set<Point> listed_;
  std::set<Point> tried_;
};

/// `possible_trials` distinct points, in the order in which they were drawn.
std::vector<Point> random_points(const Domain& domain, Index trials, std::uint64_t seed);

}  // namespace foldwise::searches
