// The figure of shatter.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/figures.hpp"
#include "report/plot.hpp"

namespace foldwise {
namespace {

/// The sum of C(points, i) for i up to `dimension` (Sauer 1972).
double sauer_bound(Index points, Index dimension) {
  double sum = 0;
  double term = 1;
  for (Index size = 0; size <= std::min(points, dimension); ++size) {
    sum += term;
    term = term * static_cast<double>(points - size) / static_cast<double>(size + 1);
  }
  return sum;
}

}  // namespace

std::string draw(const ShatterResult& result) {
  const Index most = std::ssize(result.labellings);
  PlotAxis across{"points"};
  Points all;
  Points realized;
  Points limit;
  for (Index points = 1; points <= most; ++points) {
    across.categories.push_back(std::to_string(points));
    for (Points* curve : {&all, &realized, &limit}) curve->x.push_back(static_cast<double>(points - 1));
    all.y.push_back(std::exp2(points));
    realized.y.push_back(static_cast<double>(result.labellings[points - 1]));
    limit.y.push_back(sauer_bound(points, result.vc_dimension));
  }

  Plot plot("The growth function", across, {"labellings", true});
  plot.line(all, neutral);
  plot.name_series(neutral, "all labellings");
  std::string caption = "The counts are lower bounds on the growth function. ";
  if (result.vc_dimension == most) {
    caption += "The most points that were tried were shattered, so the VC dimension may be higher.";
  } else if (!std::ranges::equal(realized.y, limit.y, std::less_equal())) {
    caption += fmt::format("They exceed Sauer's bound for a VC dimension of {}, so the dimension is higher.",
                           result.vc_dimension);
  } else {
    plot.line(limit, 1, true);
    plot.name_series(1, fmt::format("Sauer's bound for dimension {}", result.vc_dimension), true);
    caption += fmt::format("If the VC dimension is no more than the {} found here, no count can pass the dashed line.",
                           result.vc_dimension);
  }
  plot.line(realized, 0);
  plot.name_series(0, "realized");
  for (std::size_t index = 0; index < realized.x.size(); ++index)
    plot.dot(realized.x[index], realized.y[index], 0, realized.y[index] < all.y[index]);
  plot.explain(caption + " A filled dot marks points that were shattered.");
  return plot.html();
}

}  // namespace foldwise
