#include "plane.hpp"

#include <boost/geometry/algorithms/distance.hpp>
#include <boost/geometry/geometries/register/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <cmath>

BOOST_GEOMETRY_REGISTER_POINT_2D(foldwise::splitters::Place, double, boost::geometry::cs::cartesian, x, y)

namespace foldwise::splitters {

Indices rows_beyond(double distance, std::span<const Index> tested, std::span<const Place> places,
                    const Context& context) {
  namespace spatial = boost::geometry::index;
  const std::vector<Place> tested_places = gather(places, tested);
  const spatial::rtree<Place, spatial::linear<8>> tree(tested_places);
  Indices rows;
  for (Index row = 0; row < std::ssize(places); ++row) {
    context.throw_if_cancelled();
    Place nearest;
    tree.query(spatial::nearest(places[row], 1), &nearest);
    if (std::hypot(nearest.x - places[row].x, nearest.y - places[row].y) > distance) rows.push_back(row);
  }
  return rows;
}

}  // namespace foldwise::splitters
