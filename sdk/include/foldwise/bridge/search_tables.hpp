// A Search class as a C table, and its plain data between their C and C++ forms.
#pragma once

#include <foldwise/bridge/component.hpp>
#include <foldwise/search_run.hpp>

namespace foldwise::bridge {

inline std::vector<Point> points_from(const double* coordinates, Index count, Index width) {
  std::vector<Point> points;
  for (Index point = 0; point < count; ++point)
    points.emplace_back(coordinates + point * width, coordinates + (point + 1) * width);
  return points;
}

/// Throws Failure unless each point has `width` coordinates.
inline std::vector<double> coordinates_of(const std::vector<Point>& points, Index width) {
  std::vector<double> coordinates;
  for (const Point& point : points) {
    if (std::ssize(point) != width) throw Failure("a point does not have one coordinate for each dimension");
    coordinates.insert(coordinates.end(), point.begin(), point.end());
  }
  return coordinates;
}

inline Dimension from_c(const fw_dimension& one) {
  const std::span<const double> numbers = span_of(one.numbers, one.count);
  const std::span<const Index> positions = span_of(one.parent_positions, one.parent_position_count);
  return {one.name,
          static_cast<Dimension::Kind>(one.kind),
          one.low,
          one.high,
          (one.flags & FW_DIMENSION_LOGARITHMIC) != 0,
          (one.flags & FW_DIMENSION_INTEGER) != 0,
          one.count,
          {numbers.begin(), numbers.end()},
          one.parent,
          {positions.begin(), positions.end()}};
}

inline fw_dimension to_c(const Dimension& one) {
  return {sizeof(fw_dimension),
          one.name.c_str(),
          static_cast<Index>(one.kind),
          (one.logarithmic ? FW_DIMENSION_LOGARITHMIC : 0) | (one.integer ? FW_DIMENSION_INTEGER : 0),
          one.low,
          one.high,
          one.count,
          or_null(std::span(one.numbers)),
          one.parent,
          or_null(std::span(one.parent_positions)),
          std::ssize(one.parent_positions)};
}

inline Domain from_c(const fw_domain& given) {
  Domain domain{{}, points_from(given.listed, given.listed_count, given.dimension_count), given.split_count};
  for (const fw_dimension* one : span_of(given.dimensions, given.dimension_count))
    domain.dimensions.push_back(from_c(*one));
  return domain;
}

inline Proposal from_c(const fw_proposal& proposal, Index width) {
  return {points_from(proposal.points, proposal.point_count, width),
          Indices(proposal.splits, proposal.splits + proposal.split_count)};
}

/// The C form of a proposal, which it borrows.
class ProposalArrays {
 public:
  ProposalArrays(const Proposal& proposal, Index width)
      : proposal_(proposal), coordinates_(coordinates_of(proposal.points, width)) {}

  [[nodiscard]] fw_proposal view() const {
    return {sizeof(fw_proposal), coordinates_.data(), std::ssize(proposal_.points), proposal_.splits.data(),
            std::ssize(proposal_.splits)};
  }

 private:
  const Proposal& proposal_;
  std::vector<double> coordinates_;
};

template <class S>
requires std::is_base_of_v<Search, S>
struct LaterKind<S> {
  static constexpr Index oldest_host = 2;

  static const void* find(std::string_view id) {
    static constexpr fw_search search{sizeof(fw_search), forecast, start, ask, tell, release};
    return id == FW_SEARCH ? &search : nullptr;
  }

 private:
  struct Running {
    std::unique_ptr<SearchRun> run;
    Index width;
  };

  static Running& unwrap(fw_search_run* run) { return *reinterpret_cast<Running*>(run); }

  static fw_status forecast(const fw_instance* search, const fw_context* context, const fw_domain* domain,
                            fw_forecast* answer) {
    return guard(context, [&] {
      const Forecast expected = object<S>(search).forecast(from_c(*domain));
      answer->candidates = expected.candidates;
      answer->fits = expected.fits;
    });
  }

  static fw_status start(const fw_instance* search, const fw_context* context, const fw_domain* domain,
                         fw_search_run** run) {
    return guard(context, [&] {
      std::unique_ptr<SearchRun> started = object<S>(search).start(from_c(*domain), Context(context));
      if (!started) throw Failure("it returned no run");
      *run = reinterpret_cast<fw_search_run*>(new Running{std::move(started), domain->dimension_count});
    });
  }

  static fw_status ask(fw_search_run* run, const fw_context* context, const fw_proposal_sink* batch) {
    return guard(context, [&] {
      for (const Proposal& proposal : unwrap(run).run->ask(Context(context))) {
        const ProposalArrays arrays(proposal, unwrap(run).width);
        const fw_proposal view = arrays.view();
        check(context, batch->put(batch->self, &view));
      }
    });
  }

  static fw_status tell(fw_search_run* run, const fw_context* context, const fw_proposal* proposal,
                        const fw_matrix* errors) {
    return guard(context, [&] {
      unwrap(run).run->tell(from_c(*proposal, unwrap(run).width), from_c(*errors), Context(context));
    });
  }

  static void release(fw_search_run* run) { delete &unwrap(run); }
};

}  // namespace foldwise::bridge
