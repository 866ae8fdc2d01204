#include "validator/search_trials.hpp"

#include <map>
#include <set>

namespace foldwise {
namespace {

Dimension made_up_list(const char* name, const std::vector<double>& numbers) {
  return {.name = name, .kind = Dimension::Kind::list, .count = std::ssize(numbers), .numbers = numbers};
}

/// Every combination of the values of two lists.
Domain made_up_grid(const Dimension& first, const Dimension& second, Index split_count) {
  Domain domain{{first, second}, {}, split_count};
  for (Index row = 0; row < first.count; ++row) {
    for (Index column = 0; column < second.count; ++column)
      domain.listed.push_back({static_cast<double>(row), static_cast<double>(column)});
  }
  return domain;
}

/// How far along its dimension a coordinate lies, from 0 to 1.
double share_along(const Dimension& dimension, double coordinate) {
  if (dimension.kind != Dimension::Kind::range) return (coordinate + 0.5) / static_cast<double>(dimension.count);
  if (dimension.logarithmic) return std::log(coordinate / dimension.low) / std::log(dimension.high / dimension.low);
  return (coordinate - dimension.low) / (dimension.high - dimension.low);
}

/// A key that is equal for points that stand for the same setting. A coordinate that is unset or has no effect becomes
/// infinity.
Point identity_of(const Domain& domain, const Point& point) {
  Point identity = point;
  for (Index place = 0; place < std::ssize(point); ++place) {
    if (std::isnan(point[place]) || !domain.has_effect(place, point)) identity[place] = infinity;
  }
  return identity;
}

struct PointHistory {
  std::set<Index> splits;
  bool has_failed = false;
};

void sum_up(const std::map<Point, PointHistory>& histories, Index split_count, RunSummary& summary) {
  for (const auto& [point, history] : histories) {
    const bool has_finished = std::ssize(history.splits) == split_count;
    summary.totals.candidates += 1;
    summary.totals.fits += std::ssize(history.splits);
    summary.has_finisher |= has_finished;
    summary.has_sound_point |= !history.has_failed;
    summary.has_sound_finisher |= has_finished && !history.has_failed;
  }
}

}  // namespace

std::vector<MadeUpDomain> made_up_domains() {
  const Dimension share{.name = "share", .low = -0.5, .high = 1};
  const Dimension penalty{.name = "penalty", .low = 1e-4, .high = 100, .logarithmic = true};
  const Dimension leaves{.name = "leaves", .low = 1, .high = 500, .logarithmic = true, .integer = true};
  const Dimension kernel{.name = "kernel", .kind = Dimension::Kind::choice, .count = 3};
  const Dimension width{.name = "width", .low = 0.1, .high = 10, .parent = 0, .parent_positions = {1, 2}};
  const Dimension depth = made_up_list("depth", {1, 2, 3, 4, 6, 8});
  const Dimension rate = made_up_list("rate", {0.01, 0.03, 0.1, 0.3, 1});
  Dimension degree = made_up_list("degree", {2, 3, 4});
  degree.parent = 0;
  degree.parent_positions = {2};
  return {{"one range and one split", {{share}, {}, 1}},
          {"three ranges", {{share, penalty, leaves}, {}, 5}},
          {"a choice on which a range and a list depend", {{kernel, width, degree, penalty}, {}, 3}},
          {"two lists and one split", made_up_grid(depth, rate, 1)},
          {"two lists and 30 splits", made_up_grid(depth, rate, 30)},
          {"a choice on which a list depends",
           {{kernel, degree}, {{0, undefined}, {1, undefined}, {2, 0}, {2, 1}, {2, 2}}, 4}},
          {"a portfolio",
           {{made_up_list("depth", {2, 5, 8}), made_up_list("rate", {0.05, 0.1})},
            {{0, 1}, {1, undefined}, {1, 0}, {2, 0}, {undefined, 1}},
            5}},
          {"a single point", {{made_up_list("depth", {3})}, {{0}}, 2}}};
}

double bowl(const Domain& domain, const Point& point, Index split) {
  const double bottom = 0.37 + 0.02 * std::sin(split);
  double error = 1 + 0.1 * std::cos(split);
  for (Index place = 0; place < std::ssize(point); ++place) {
    if (std::isnan(point[place]) || !domain.has_effect(place, point)) continue;
    error += std::pow(share_along(domain.dimensions[place], point[place]) - bottom, 2) / static_cast<double>(place + 1);
  }
  return error;
}

RunSummary run_search(const Search& search, const Domain& domain, const Landscape& landscape, const Context& context) {
  RunSummary summary;
  std::map<Point, PointHistory> histories;
  const std::unique_ptr<SearchRun> run = search.start(domain, context);
  for (std::vector<Proposal> batch = run->ask(context); !batch.empty(); batch = run->ask(context)) {
    for (const Proposal& proposal : batch) {
      std::vector<double> errors;
      for (const Index split : proposal.splits) {
        for (const Point& point : proposal.points) {
          const Point identity = identity_of(domain, point);
          errors.push_back(landscape(domain, point, split));
          histories[identity].splits.insert(split);
          histories[identity].has_failed |= errors.back() == infinity;
          summary.numbers.insert(summary.numbers.end(), identity.begin(), identity.end());
          summary.numbers.push_back(static_cast<double>(split));
        }
      }
      run->tell(proposal, {errors.data(), std::ssize(proposal.splits), std::ssize(proposal.points)}, context);
    }
  }
  sum_up(histories, domain.split_count, summary);
  return summary;
}

}  // namespace foldwise
