// The classes of a search. A plugin includes search.hpp.
#pragma once

#include <foldwise/abi/search.h>

#include <algorithm>
#include <foldwise/context.hpp>
#include <foldwise/description.hpp>
#include <memory>

namespace foldwise {

/// One coordinate for each dimension of a Domain. It stands for a setting.
using Point = std::vector<double>;

/// A parameter that is searched.
struct Dimension {
  enum class Kind : std::int64_t {
    range = FW_DIMENSION_RANGE,    ///< A coordinate is any number from `low` to `high`.
    list = FW_DIMENSION_LIST,      ///< A coordinate is an index into `numbers`.
    choice = FW_DIMENSION_CHOICE,  ///< A coordinate is an index into `count` values that have no order.
  };

  std::string name{};
  Kind kind = Kind::range;
  double low = undefined;
  double high = undefined;
  bool logarithmic = false;       ///< The range is to be covered evenly in its logarithm.
  bool integer = false;           ///< The range's coordinates must be whole numbers.
  Index count = 0;                ///< The number of values in a list or a choice.
  std::vector<double> numbers{};  ///< The values of a list, in ascending order.
  /// Unless it is -1, this dimension matters only while the coordinate along the dimension `parent` is one of
  /// `parent_positions`.
  Index parent = -1;
  Indices parent_positions{};

  /// The coordinate that lies `share` of the way along it, for a share from 0 to 1, which is not an index. A uniform
  /// share gives a uniform coordinate, or one that is uniform in its logarithm.
  [[nodiscard]] double at(double share) const {
    if (kind != Kind::range) return std::min(std::floor(share * static_cast<double>(count)), count - 1.0);
    const double margin = integer ? 0.5 : 0;  // So that each end is as likely as its neighbour.
    const double number = logarithmic ? std::exp(std::lerp(std::log(low - margin), std::log(high + margin), share))
                                      : std::lerp(low - margin, high + margin, share);
    return std::clamp(integer ? std::round(number) : number, low, high);
  }
};

/// The search space of one run.
struct Domain {
  std::vector<Dimension> dimensions{};
  /// The points that were listed: every combination of the lists and choices, or a model's portfolio. They have NaN
  /// along a dimension that they leave unset. There are none if a dimension is a range.
  std::vector<Point> listed{};
  Index split_count = 1;

  /// Whether the coordinate along that dimension matters at this point. If not, it is ignored.
  [[nodiscard]] bool has_effect(Index dimension, const Point& point) const {
    const Dimension& one = dimensions[dimension];
    const auto is_there = [&](Index position) { return point[one.parent] == static_cast<double>(position); };
    return one.parent < 0 || (has_effect(one.parent, point) &&
                              std::any_of(one.parent_positions.begin(), one.parent_positions.end(), is_there));
  }
};

/// Each of some points is to be tried on each of some splits. Neither list is empty.
struct Proposal {
  std::vector<Point> points{};
  Indices splits{};  ///< Distinct numbers, from 0.
};

/// An estimate of how much a run will propose.
struct Forecast {
  Index candidates = 0;  ///< Distinct points.
  Index fits = 0;        ///< Pairs of a point and a split.
};

/// A search under way, on one set of rows. What it proposes may depend on its domain, its seed and the errors that it
/// was told, and on nothing else. One thread uses it at a time.
class SearchRun {
 public:
  virtual ~SearchRun() = default;

  /// The next batch, whose proposals are fitted together. An empty one ends the run, and the host then chooses among
  /// the points that were tried on every split.
  virtual std::vector<Proposal> ask(const Context& context) = 0;

  /// Called for each proposal of the batch, in order. `errors` has a row for each of its splits and a column for each
  /// of its points. Lower is always better. A failed fit has infinity, and NaN means that the split defines no error.
  virtual void tell(const Proposal& proposal, const Matrix& errors, const Context& context) = 0;
};

/// Decides which settings of a model are tried, and on which splits. Threads share it.
class Search {
 public:
  static constexpr const char* kind = "search";

  virtual ~Search() = default;

  /// Called before the first fit, for the plan of a study. Throws InvalidInput if it cannot search such a domain.
  [[nodiscard]] virtual Forecast forecast(const Domain& domain) const = 0;

  /// The run may keep a copy of the domain, but no reference to it. Its randomness comes from the context's seed.
  [[nodiscard]] virtual std::unique_ptr<SearchRun> start(const Domain& domain, const Context& context) const = 0;
};

}  // namespace foldwise
