// Made-up domains and errors, on which a search can run without any model.
#pragma once

#include <functional>

#include "registry/search_handle.hpp"

namespace foldwise {

struct MadeUpDomain {
  const char* name;  ///< Completes "on ...", in a message.
  Domain domain;
};

/// Ranges, lists, a conditional choice, a portfolio and a single point, with from 1 to 30 splits.
std::vector<MadeUpDomain> made_up_domains();

/// The error of a point on a split.
using Landscape = std::function<double(const Domain&, const Point&, Index split)>;

/// A quadratic error surface. Each split shifts its height, and slightly its minimum.
double bowl(const Domain& domain, const Point& point, Index split);

/// All that one run proposed.
struct RunSummary {
  std::vector<double> numbers;  ///< The coordinates that have an effect, and the splits, in order.
  Forecast totals;
  bool has_finisher = false;        ///< Some point was tried on every split.
  bool has_sound_point = false;     ///< Some point was tried and never failed.
  bool has_sound_finisher = false;  ///< Some point was tried on every split and never failed.
};

/// Runs the ask-and-tell loop until the search stops, as a study does.
RunSummary run_search(const Search& search, const Domain& domain, const Landscape& landscape, const Context& context);

}  // namespace foldwise
