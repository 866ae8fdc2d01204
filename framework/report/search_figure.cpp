#include "report/search_figure.hpp"

#include "report/phrases.hpp"

namespace foldwise {
namespace {

/// Each error holds until the trial that betters it.
Points staircase(const Points& improvements) {
  Points stairs;
  for (std::size_t step = 0; step < improvements.x.size(); ++step) {
    const double end = improvements.x[std::min(step + 1, improvements.x.size() - 1)];
    stairs.x.insert(stairs.x.end(), {improvements.x[step], end});
    stairs.y.insert(stairs.y.end(), 2, improvements.y[step]);
  }
  return stairs;
}

}  // namespace

std::string search_figure(const PlanInfo& plan, std::span<const SearchProgress> searches, std::string caption) {
  Plot plot("Best error against the number of trials", {"trials"}, {loss_label(plan)});
  for (const auto& [model, series, improvements] : searches) {
    if (improvements.x.empty() || improvements.x.back() == 1) continue;
    plot.line(staircase(improvements), series);
    plot.dot(improvements.x.back(), improvements.y.back(), series);
    plot.name_series(series, model);
  }
  plot.explain(std::move(caption));
  return plot.html();
}

}  // namespace foldwise
