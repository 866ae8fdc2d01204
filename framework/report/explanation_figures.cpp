#include <fmt/core.h>

#include <cmath>

#include "report/explanation.hpp"
#include "report/phrases.hpp"
#include "report/plot.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

using Slices = std::span<const CompareResult::Explanation::Slice>;

constexpr std::size_t most_drawn_features = 12;

std::string importance_figure(const CompareResult& result) {
  const CompareResult::Explanation& explanation = *result.explanation;
  const auto shown =
      std::span(explanation.importance).first(std::min(explanation.importance.size(), most_drawn_features));
  PlotAxis names;
  for (const CompareResult::Explanation::Importance& one : shown) names.categories.push_back(one.feature);
  Plot plot("Importance of each column", {importance_label(result.plan) + " when it is shuffled"}, names);
  for (std::size_t place = 0; place < shown.size(); ++place) {
    const Measure& rise = shown[place].rise;
    const auto row = static_cast<double>(place);
    plot.tile({0, rise.value}, {row - 0.32, row + 0.32}, 0, 0.3);
    plot.line({{rise.interval.low, rise.interval.high}, {row, row}}, 0);
  }
  if (!shown.empty()) plot.vertical(0);
  plot.explain(
      fmt::format("On {}, with {} intervals{}. It describes the model, and not causes.",
                  counted(explanation.sampled_rows, "held-out row"), percent(result.plan.level),
                  shown.size() < explanation.importance.size() ? fmt::format("; the {} largest", shown.size()) : ""));
  return plot.html();
}

CompareResult::Explanation::Effect by_falling_value(CompareResult::Explanation::Effect effect) {
  Indices order = first_indices(std::ssize(effect.values));
  std::ranges::stable_sort(order, std::greater(), [&](Index level) { return effect.values[level]; });
  effect.labels = gather<std::string>(effect.labels, order);
  effect.values = gather<double>(effect.values, order);
  return effect;
}

/// All the effects are drawn on one scale, `extent`, so that a small effect looks small.
std::string effect_figure(const CompareResult& result, const CompareResult::Explanation::Effect& given,
                          Interval extent) {
  const CompareResult::Explanation::Effect effect = given.points.empty() ? by_falling_value(given) : given;
  const PlotAxis values{effect_label(result, effect), false, extent.low, extent.high};
  const bool is_category = effect.points.empty();
  Plot plot("Effect of " + effect.feature,
            is_category ? values : PlotAxis{.label = effect.feature, .categories = effect.labels},
            is_category ? PlotAxis{.categories = effect.labels} : values);
  Points curve{effect.points, effect.values};
  for (std::size_t point = 0; point < effect.values.size(); ++point) {
    if (!is_category && !effect.labels.empty()) curve.x[point] = static_cast<double>(point);
    is_category ? plot.dot(effect.values[point], static_cast<double>(point), 0)
                : plot.dot(curve.x[point], effect.values[point], 0);
  }
  if (!is_category) plot.line(curve, 0);
  plot.explain("The mean prediction if every row had that value, with all else as it is.");
  return plot.html();
}

std::string effect_figures(const CompareResult& result) {
  const CompareResult::Explanation& explanation = *result.explanation;
  const auto shown =
      std::span(explanation.effects).first(std::min<std::size_t>(explanation.effects.size(), result.explains ? 7 : 3));
  Interval extent{infinity, -infinity};
  for (const CompareResult::Explanation::Effect& effect : shown) {
    const auto [low, high] = std::ranges::minmax(effect.values);
    extent = {std::min(extent.low, low), std::max(extent.high, high)};
  }
  if (!(extent.low < extent.high)) return {};
  const double margin = (extent.high - extent.low) / 20;
  std::string html;
  for (const CompareResult::Explanation::Effect& effect : shown)
    html += effect_figure(result, effect, {extent.low - margin, extent.high + margin});
  return html;
}

std::string calibration_figure(const CompareResult& result) {
  const std::vector<CompareResult::Explanation::Bin>& bins = result.explanation->calibration;
  if (bins.size() < 2) return {};
  const std::vector<std::string>& classes = result.data.classes;
  const std::string what = classes.empty()       ? result.data.target
                           : classes.size() == 2 ? classes[1]
                                                 : "the predicted class";
  Plot plot("Calibration", {(classes.empty() ? "mean predicted " : "probability of ") + what},
            {(classes.empty() ? "mean actual " : "actual share of ") + what});
  plot.line({{bins.front().predicted, bins.back().predicted}, {bins.front().predicted, bins.back().predicted}}, neutral,
            true);
  for (const CompareResult::Explanation::Bin& bin : bins) {
    plot.line({{bin.predicted, bin.predicted}, {bin.actual.interval.low, bin.actual.interval.high}}, 0);
    plot.dot(bin.predicted, bin.actual.value, 0);
  }
  plot.explain(
      "Held-out rows, grouped by their prediction. Predictions that can be taken at their word lie on the dashed "
      "line.");
  return plot.html();
}

PlotAxis levels_of(Slices slices, std::string label) {
  PlotAxis axis{std::move(label)};
  for (const CompareResult::Explanation::Slice& slice : slices) axis.categories.push_back(slice.level);
  return axis;
}

std::string time_figure(const CompareResult& result) {
  const Slices periods = result.explanation->periods;
  if (periods.empty()) return {};
  Plot plot("Error over time", levels_of(periods, "start of the period"), {loss_label(result.plan)});
  Points own;
  Points baseline;
  for (const CompareResult::Explanation::Slice& period : periods) {
    const auto x = static_cast<double>(own.x.size());
    own.x.push_back(x);
    own.y.push_back(period.error.value);
    baseline.y.push_back(period.baseline);
    plot.tile({x - 0.5, x + 0.5}, period.error.interval, 0, 0.18);
  }
  plot.line({own.x, baseline.y}, neutral, true);
  plot.line(own, 0);
  plot.name_series(0, result.explanation->model);
  plot.name_series(neutral, result.baseline, true);
  plot.explain(
      "Each period has about as many held-out rows. A trend means that the past is a poor guide to the next period.");
  return plot.html();
}

std::string slice_figure(const CompareResult& result, Slices slices) {
  Plot plot("Error by " + slices.front().column, {loss_label(result.plan)}, levels_of(slices, {}));
  for (std::size_t place = 0; place < slices.size(); ++place) {
    const Measure& error = slices[place].error;
    const auto row = static_cast<double>(place);
    plot.line({{error.interval.low, error.interval.high}, {row, row}}, 0);
    plot.dot(error.value, row, 0);
  }
  plot.explain(fmt::format("On held-out rows, with {} intervals.", percent(result.plan.level)));
  return plot.html();
}

}  // namespace

std::string explanation_figures(const CompareResult& result) {
  std::string html =
      importance_figure(result) + effect_figures(result) + calibration_figure(result) + time_figure(result);
  for (Slices rest = result.explanation->slices; !rest.empty();) {
    const auto count = std::ranges::count(rest, rest.front().column, &CompareResult::Explanation::Slice::column);
    html += slice_figure(result, rest.first(count));
    rest = rest.subspan(count);
  }
  return html;
}

}  // namespace foldwise
