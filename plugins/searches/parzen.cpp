#include "parzen.hpp"

#include <numeric>

#include "untried_points.hpp"

namespace foldwise::searches {
namespace {

/// The part of [0, 1] that Dimension::at maps to one coordinate. For a real range it is a single point.
struct Interval {
  double low;
  double high;

  [[nodiscard]] double middle() const { return (low + high) / 2; }
};

Interval shares_of(const Dimension& dimension, double coordinate) {
  if (dimension.kind != Dimension::Kind::range) {
    const auto count = static_cast<double>(dimension.count);
    return {coordinate / count, (coordinate + 1) / count};
  }
  const double margin = dimension.integer ? 0.5 : 0;
  const auto scaled = [&](double number) { return dimension.logarithmic ? std::log(number) : number; };
  const double start = scaled(dimension.low - margin);
  const double length = scaled(dimension.high + margin) - start;
  return {(scaled(coordinate - margin) - start) / length, (scaled(coordinate + margin) - start) / length};
}

double normal_mass(double mean, double deviation, Interval interval) {
  const double scale = deviation * std::numbers::sqrt2;
  return (std::erf((interval.high - mean) / scale) - std::erf((interval.low - mean) / scale)) / 2;
}

/// The mean of the normal density over the interval.
double normal_density(double mean, double deviation, Interval interval) {
  const double length = interval.high - interval.low;
  if (length > deviation / 100) return normal_mass(mean, deviation, interval) / length;
  const double distance = (interval.middle() - mean) / deviation;
  return std::exp(-distance * distance / 2) / (deviation * std::sqrt(2 * std::numbers::pi));
}

/// The mean over the interval of a density that is uniform with chance `spread`, and otherwise lies in the interval
/// that holds `centre`.
double choice_density(double centre, double spread, Interval interval) {
  const bool is_chosen = interval.low < centre && centre < interval.high;
  return spread + (is_chosen ? (1 - spread) / (interval.high - interval.low) : 0);
}

double draw_normal_share(double mean, double deviation, Random& random) {
  while (true) {
    const double share = mean + deviation * random.normal();
    if (share >= 0 && share <= 1) return share;
  }
}

}  // namespace

ParzenEstimator::ParzenEstimator(const Domain& domain, const std::vector<Centre>& centres) : domain_(domain) {
  const Index width = std::ssize(domain.dimensions);
  for (const Centre& centre : centres) {
    Kernel& kernel = kernels_.emplace_back(Kernel{std::vector<Factor>(width), centre.weight});
    for (Index place = 0; place < width; ++place)
      kernel.factors[place].centre = shares_of(domain.dimensions[place], centre.point[place]).middle();
  }
  kernels_.push_back({std::vector<Factor>(width), 1});
  for (const Kernel& kernel : kernels_) total_weight_ += kernel.weight;
  for (Index place = 0; place < width; ++place) choose_widths(place);
}

/// A kernel's width is the distance to the farther of its two neighbours, so it is narrow where the points are dense.
/// The minimum width shrinks as points are added, so that a few early points cannot confine the search.
void ParzenEstimator::choose_widths(Index dimension) {
  std::vector<Factor*> factors;
  for (Kernel& kernel : kernels_) {
    if (!std::isnan(kernel.factors[dimension].centre)) factors.push_back(&kernel.factors[dimension]);
  }
  std::ranges::stable_sort(factors, {}, &Factor::centre);
  const Dimension& along = domain_.dimensions[dimension];
  const auto points = static_cast<double>(factors.size());
  const auto values = static_cast<double>(along.count);
  for (Index rank = 0; rank < std::ssize(factors); ++rank) {
    Factor& factor = *factors[rank];
    if (along.kind == Dimension::Kind::choice) {
      factor.width = values / (points + values);
      continue;
    }
    const double below = rank > 0 ? factor.centre - factors[rank - 1]->centre : 0;
    const double above = rank + 1 < std::ssize(factors) ? factors[rank + 1]->centre - factor.centre : 0;
    factor.width = std::max({below, above, 0.5 / (points + 1), 0.03});
    factor.mass = normal_mass(factor.centre, factor.width, {0, 1});
  }
}

double ParzenEstimator::density(const Point& point) const {
  std::vector<double> terms;
  for (const Kernel& kernel : kernels_) terms.push_back(kernel.weight / total_weight_);
  for (Index place = 0; place < std::ssize(point); ++place) {
    if (std::isnan(point[place])) continue;
    const Dimension& dimension = domain_.dimensions[place];
    const Interval interval = shares_of(dimension, point[place]);
    for (Index kernel = 0; kernel < std::ssize(kernels_); ++kernel) {
      const Factor& factor = kernels_[kernel].factors[place];
      if (std::isnan(factor.centre)) continue;
      terms[kernel] *= dimension.kind == Dimension::Kind::choice
                           ? choice_density(factor.centre, factor.width, interval)
                           : normal_density(factor.centre, factor.width, interval) / factor.mass;
    }
  }
  return std::accumulate(terms.begin(), terms.end(), 0.0);
}

Point ParzenEstimator::draw(Random& random) const {
  const Kernel& kernel = draw_kernel(random);
  Point point;
  for (Index place = 0; place < std::ssize(domain_.dimensions); ++place) {
    const Dimension& dimension = domain_.dimensions[place];
    const Factor& factor = kernel.factors[place];
    if (std::isnan(factor.centre))
      point.push_back(dimension.at(random.uniform()));
    else if (dimension.kind == Dimension::Kind::choice)
      point.push_back(dimension.at(random.uniform() < factor.width ? random.uniform() : factor.centre));
    else
      point.push_back(dimension.at(draw_normal_share(factor.centre, factor.width, random)));
  }
  return effective_part(domain_, std::move(point));
}

const ParzenEstimator::Kernel& ParzenEstimator::draw_kernel(Random& random) const {
  double left = random.uniform() * total_weight_;
  for (const Kernel& kernel : kernels_) {
    left -= kernel.weight;
    if (left < 0) return kernel;
  }
  return kernels_.back();
}

}  // namespace foldwise::searches
