#include "blocks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "kfold.hpp"
#include "parameters.hpp"

namespace foldwise::splitters {
namespace {

/// The default side of a square, at which 50 squares have the area of the bounding box. If the box is a thin strip, 50
/// squares span its length instead.
double usual_side(std::span<const Place> places) {
  constexpr double squares = 50;
  const auto extent = [&](double Place::*axis) {
    const auto [low, high] = std::ranges::minmax(places, {}, axis);
    return high.*axis - low.*axis;
  };
  const double width = extent(&Place::x);
  const double height = extent(&Place::y);
  const double side = std::max(std::sqrt(width / squares) * std::sqrt(height), std::max(width, height) / squares);
  return side > 0 ? side : 1;
}

/// A number for the square of each place.
Indices squares_of(std::span<const Place> places, double side) {
  std::map<std::pair<double, double>, Index> numbers;
  Indices squares;
  for (const Place& place : places) {
    const std::pair corner(std::floor(place.x / side), std::floor(place.y / side));
    squares.push_back(numbers.try_emplace(corner, std::ssize(numbers)).first->second);
  }
  return squares;
}

/// Each row's block is its square or, if it has a group, the square that holds the most rows of that group.
Indices blocks_of(const Indices& squares, const Units& units) {
  Indices blocks(squares.size());
  for (Index unit = 0; unit < units.count(); ++unit) {
    std::map<Index, Index> counts;
    Index fullest = squares[units.rows_of(unit).front()];
    for (const Index row : units.rows_of(unit)) {
      const Index count = ++counts[squares[row]];
      if (count > counts[fullest]) fullest = squares[row];
    }
    for (const Index row : units.rows_of(unit)) blocks[row] = fullest;
  }
  return blocks;
}

}  // namespace

Description Blocks::describe() {
  return {.name = "blocks",
          .summary = "Spatial cross-validation: each square of the map is in one fold",
          .details =
              "The squares start at the multiples of side, and are dealt at random to folds of about equal size "
              "(Roberts et al. 2017). A group goes with the square that holds most of it. Distances are straight lines "
              "in the unit of x and y, so project degrees of longitude and latitude first if the map is large.",
          .capabilities = can::groups,
          .parameters = {{.name = "x", .summary = "The column of the first coordinate", .type = ParameterType::column},
                         {.name = "y", .summary = "The column of the second coordinate", .type = ParameterType::column},
                         {.name = "side",
                          .summary = "The side of a square; by default about 50 squares cover the rows' extent",
                          .range = above(0)},
                         {.name = "buffer",
                          .summary = "Rows within this distance of a test row are not trained on; 0 keeps them all",
                          .range = at_least(0),
                          .default_value = "0"},
                         {.name = "k",
                          .summary = "The number of folds",
                          .type = ParameterType::integer,
                          .range = at_least(2),
                          .default_value = "10"},
                         repeats_parameter("1")}};
}

Blocks::Blocks(const Setting& setting)
    : x_(setting.text("x")),
      y_(setting.text("y")),
      buffer_(setting.real("buffer")),
      folds_(setting.integer("k")),
      repeats_(setting.integer("repeats")) {
  if (setting.has("side")) side_ = setting.real("side");
}

Splits Blocks::split(const Rows& rows, const Context& context) const {
  const std::vector<Place> places = places_of(rows);
  const double side = side_.value_or(usual_side(places));
  const Indices squares = squares_of(places, side);
  const Indices blocks = blocks_of(squares, Units(rows));
  const Rows blocked{.targets = rows.targets, .groups = blocks};
  require_enough(blocked, side, !rows.groups.empty());
  if (buffer_ > 0) require_room(repeats_, folds_, folds_ * rows.count(), context);

  Splits splits = KFold(folds_, repeats_).split(blocked, context);
  warn_of_poor_side(blocked, squares, splits, context);
  if (buffer_ > 0) keep_distance(splits, places, context);
  return splits;
}

std::vector<Place> Blocks::places_of(const Rows& rows) const {
  const auto coordinate = [&](const std::string& name) {
    const Matrix::Sides::View column = rows.sides.named(name);
    if (column.levels.empty()) return column;
    throw InvalidInput(
        fmt::format("blocks needs coordinates that are numbers, but \"{0}\" holds categories, such as \"{1}\". To keep "
                    "each of them on one side, use kfold with --group {0}.",
                    name, column.levels.front()));
  };
  const Matrix::Sides::View x = coordinate(x_);
  const Matrix::Sides::View y = coordinate(y_);
  std::vector<Place> places(rows.count());
  for (Index row = 0; row < rows.count(); ++row) places[row] = {x[row], y[row]};
  return places;
}

void Blocks::require_enough(const Rows& blocked, double side, bool has_groups) const {
  const Index count = Units(blocked).count();
  if (count >= folds_) return;
  throw InvalidInput(fmt::format(
      "blocks:k={0} needs at least {0} blocks, but at side={1:.3g} the rows lie in {2}{3}. Lower {4}.", folds_, side,
      count, has_groups ? ", with each group in one" : "", count > 1 ? "side or k" : "side, or check x and y"));
}

void Blocks::warn_of_poor_side(const Rows& blocked, const Indices& squares, const Splits& splits,
                               const Context& context) const {
  if (buffer_ == 0 && 2 * Units(blocked).count() > blocked.count()) {
    context.warn(
        "blocks: the blocks hold fewer than two rows on average, so they part neighbours as kfold does; raise side, or "
        "set a buffer");
  }
  const Index strays = std::inner_product(squares.begin(), squares.end(), blocked.groups.begin(), Index{0}, std::plus(),
                                          std::not_equal_to());
  if (buffer_ == 0 && 4 * strays > blocked.count()) {
    context.warn(
        "blocks: the groups spread over several squares, so many test rows have training rows beside them; raise side, "
        "or set a buffer");
  }
  const auto is_large = [&](const Split& split) { return std::ssize(split.test) * folds_ > 3 * blocked.count(); };
  if (std::ranges::any_of(splits, is_large))
    context.warn("blocks: one block holds so many rows that the folds are far from equal; lower side or k");
}

void Blocks::keep_distance(Splits& splits, std::span<const Place> places, const Context& context) const {
  context.parallel_for(std::ssize(splits), [&](Index index) {
    splits[index].training = rows_beyond(buffer_, splits[index].test, places, context);
  });
  for (const Split& split : splits) {
    if (split.training->empty()) {
      throw InvalidInput(
          fmt::format("blocks:buffer={} leaves a fold no training rows. Lower buffer, or raise side or k, so that a "
                      "fold's test rows lie in fewer places.",
                      buffer_));
    }
  }
  const auto is_starved = [&](const Split& split) {
    return 2 * split.training->size() < places.size() - split.test.size();
  };
  if (std::ranges::any_of(splits, is_starved)) {
    context.warn(
        "blocks: the buffer drops more than half of a fold's training rows, so the errors are those of a much smaller "
        "sample; lower buffer, or raise side or k");
  }
}

}  // namespace foldwise::splitters
