// Small domains, and a driver that takes turns with a bundled search as a study does.
#pragma once

#include <functional>
#include <set>

#include "registry/search_handle.hpp"
#include "support/components.hpp"

namespace foldwise::testing {

using ErrorOf = std::function<double(const Point& point, Index split)>;

inline double flat(const Point& /*point*/, Index /*split*/) { return 1; }

inline SearchHandle search(std::string_view spec) { return SearchHandle(instance("search", spec)); }

inline Dimension list_of(Index count) {
  Dimension list{.name = "size", .kind = Dimension::Kind::list, .count = count};
  for (Index position = 0; position < count; ++position) list.numbers.push_back(static_cast<double>(position));
  return list;
}

/// One list, whose points are {0}, {1} and so on.
inline Domain listed_domain(Index count, Index split_count) {
  Domain domain{{list_of(count)}, {}, split_count};
  for (const double position : domain.dimensions[0].numbers) domain.listed.push_back({position});
  return domain;
}

struct History {
  std::vector<Proposal> proposals;

  [[nodiscard]] std::vector<Point> points() const {
    std::vector<Point> all;
    for (const Proposal& proposal : proposals) all.insert(all.end(), proposal.points.begin(), proposal.points.end());
    return all;
  }

  /// With -1 for NaN, which would equal nothing.
  [[nodiscard]] std::set<Point> distinct_points() const {
    std::vector<Point> all = points();
    for (Point& point : all)
      std::ranges::replace_if(
          point, [](double one) { return std::isnan(one); }, -1);
    return {all.begin(), all.end()};
  }

  /// The number of points in each proposal.
  [[nodiscard]] Indices sizes() const {
    Indices counts;
    for (const Proposal& proposal : proposals) counts.push_back(std::ssize(proposal.points));
    return counts;
  }

  [[nodiscard]] Index fits() const {
    Index count = 0;
    for (const Proposal& proposal : proposals) count += std::ssize(proposal.points) * std::ssize(proposal.splits);
    return count;
  }
};

inline History history_of(std::string_view spec, const Domain& domain, const ErrorOf& error_of = flat,
                          std::uint64_t seed = 1) {
  const Call call(services(), seed);
  const std::unique_ptr<SearchRun> run = search(spec).start(domain, call);
  History history;
  for (std::vector<Proposal> batch = run->ask(call); !batch.empty(); batch = run->ask(call)) {
    for (const Proposal& proposal : batch) {
      std::vector<double> errors;
      for (const Index split : proposal.splits) {
        for (const Point& point : proposal.points) errors.push_back(error_of(point, split));
      }
      run->tell(proposal, {errors.data(), std::ssize(proposal.splits), std::ssize(proposal.points)}, call);
      history.proposals.push_back(proposal);
    }
  }
  return history;
}

}  // namespace foldwise::testing
