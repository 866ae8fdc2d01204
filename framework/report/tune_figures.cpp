#include <fmt/core.h>
#include <foldwise/abi/criterion.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "report/figures.hpp"
#include "report/phrases.hpp"
#include "report/search_figure.hpp"
#include "report/sweep.hpp"
#include "text/numbers.hpp"
#include "text/ordering.hpp"

namespace foldwise {
namespace {

std::string validation_curve(const TuneResult& result, const Sweep& sweep) {
  const auto error = [&](double spreads) {
    return sweep.trace([&, spreads](Index one) {
      return result.candidates[one].error + (spreads == 0 ? 0 : spreads * result.candidates[one].standard_error);
    });
  };
  Plot plot(fmt::format("{} against {}", sweep.model, sweep.parameters[0]), sweep.axis(), {loss_label(result.plan)});
  plot.band(error(0).x, error(-1).y, error(1).y, 0);
  plot.line(error(0), 0);
  plot.line(sweep.trace([&](Index one) { return result.candidates[one].training_error; }), 1, true);
  if (result.best >= 0) plot.dot(sweep.position(result.best), result.candidates[result.best].error, 0, true);
  plot.name_series(0, "held out");
  plot.name_series(1, "training", true);
  plot.explain(std::isnan(sweep.position(result.best))
                   ? "The band is one standard error."
                   : "The band is one standard error; the ring marks the chosen setting.");
  return plot.html();
}

/// For more parameters than a heat map can show.
std::string curves_by_setting(const TuneResult& result, const Sweep& sweep) {
  const std::vector<Sweep> lines = sweep.lines();
  if (lines.empty()) return {};
  Plot plot(fmt::format("{} against {}", sweep.model, lines[0].parameters[0]), lines[0].axis(),
            {loss_label(result.plan)});
  for (int series = 0; series < std::ssize(lines); ++series) {
    const Sweep& line = lines[series];
    const Points points = line.trace([&](Index one) { return result.candidates[one].error; });
    points.x.size() > 1 ? plot.line(points, series) : plot.dot(points.x[0], points.y[0], series);
    plot.name_series(series, line.model);
    if (std::isnan(line.position(result.best))) continue;
    plot.dot(line.position(result.best), result.candidates[result.best].error, series, true);
    plot.explain("The ring marks the chosen setting.");
  }
  return plot.html();
}

/// Plots the criteria that are in the loss's units, or else the others. Those others, such as the AIC, have no common
/// zero, so each is drawn relative to its own least value.
std::string criteria_overlay(const TuneResult& result, const Sweep& sweep, bool in_loss_units) {
  Plot plot(in_loss_units ? "Criteria that estimate the error" : "Criteria on the likelihood's scale", sweep.axis(),
            {in_loss_units ? loss_label(result.plan) : "above its least value"});
  int series = 0;
  for (std::size_t index = 0; index < result.criteria.size(); ++index) {
    const Index pick = result.picks[index];
    if (result.criteria[index].in_loss_units != in_loss_units || pick < 0) continue;
    const auto rating = [&](Index one) -> const Rating& { return result.candidates[one].ratings[index]; };
    // A bound far above the errors would flatten every other line.
    const double size = std::abs(result.candidates[pick].error);
    if (lookup(rating(pick).extras, FW_EXTRA_VACUOUS) &&
        std::abs(rating(pick).value - result.candidates[pick].error) > size)
      continue;
    const double zero = in_loss_units ? 0 : rating(pick).value;
    const Points points = sweep.trace([&](Index one) { return rating(one).value - zero; });
    if (std::all_of(points.y.begin(), points.y.end(), [](double value) { return std::isnan(value); })) continue;
    plot.line(points, series);
    plot.dot(sweep.position(pick), rating(pick).value - zero, series, true);
    plot.name_series(series++, result.criteria[index].name);
  }
  if (series > 0 && in_loss_units) {
    plot.line(sweep.trace([&](Index one) { return result.candidates[one].error; }), neutral, true);
    plot.name_series(neutral, "held out", true);
  }
  plot.explain(fmt::format("For {}. A ring marks each one's pick; lines that agree hide one another.", sweep.model));
  return plot.html();
}

std::string picks(const TuneResult& result, const Sweep& sweep) {
  PlotAxis rules;
  std::vector<double> positions;
  for (std::size_t index = 0; index < result.criteria.size(); ++index) {
    if (std::isnan(sweep.position(result.picks[index]))) continue;
    rules.categories.push_back(result.criteria[index].name);
    positions.push_back(sweep.position(result.picks[index]));
  }
  if (positions.empty()) return {};
  Plot plot("What each criterion picks", sweep.axis(), rules);
  const std::vector<double> x = sweep.trace([](Index /*candidate*/) { return 0.0; }).x;
  for (std::size_t index = 0; index < positions.size(); ++index) {
    const auto row = static_cast<double>(index);
    plot.band({x.front(), x.back()}, {row - 0.05, row - 0.05}, {row + 0.05, row + 0.05}, neutral);
    plot.dot(positions[index], row, 0);
  }
  plot.vertical(sweep.position(result.best));
  if (!std::isnan(sweep.position(result.best))) plot.explain("The dashed line is the chosen setting.");
  return plot.html();
}

/// The value's position among the axis's categories. A value that is new there is appended.
double place_on(PlotAxis& axis, std::vector<std::string>& seen, const Value* value) {
  const std::string text = value != nullptr ? value->text : "none";
  const auto place = std::find(seen.begin(), seen.end(), text) - seen.begin();
  if (place == std::ssize(seen)) {
    seen.push_back(text);
    axis.categories.push_back(value != nullptr && !std::isnan(value->number) ? short_text(value->number) : text);
  }
  return static_cast<double>(place);
}

std::string heat_map(const TuneResult& result, const Sweep& sweep) {
  std::array<PlotAxis, 2> axes{PlotAxis{sweep.parameters[0]}, PlotAxis{sweep.parameters[1]}};
  std::array<std::vector<std::string>, 2> seen;
  Points places;
  std::vector<double> errors;
  for (const Index candidate : sweep.candidates) {
    const Setting& setting = result.candidates[candidate].setting;
    places.x.push_back(place_on(axes[0], seen[0], setting.find(axes[0].label)));
    places.y.push_back(place_on(axes[1], seen[1], setting.find(axes[1].label)));
    errors.push_back(result.candidates[candidate].error);
  }
  Plot plot(fmt::format("{}: {} by {} and {}", sweep.model, loss_label(result.plan), axes[0].label, axes[1].label),
            axes[0], axes[1]);
  const Rounding round = Rounding::for_all(errors);
  Points outline;
  for (std::size_t cell = 0; cell < errors.size(); ++cell) {
    const auto worse = std::count_if(errors.begin(), errors.end(), [&](double other) {
      return result.plan.higher_is_better ? other < errors[cell] : other > errors[cell];
    });
    const double x = places.x[cell];
    const double y = places.y[cell];
    const std::string text = result.candidates[sweep.candidates[cell]].dropped_after > 0 ? "dropped"
                             : std::isnan(errors[cell])                                  ? "failed"
                                                                                         : round(errors[cell]);
    if (sweep.candidates[cell] == result.best)
      outline = {{x - 0.5, x + 0.5, x + 0.5, x - 0.5, x - 0.5}, {y - 0.5, y - 0.5, y + 0.5, y + 0.5, y - 0.5}};
    plot.tile({x - 0.49, x + 0.49}, {y - 0.49, y + 0.49}, 0,
              0.04 + 0.56 * static_cast<double>(worse) / static_cast<double>(errors.size()), text);
  }
  plot.line(outline, 1);
  plot.explain(fmt::format("The stronger the colour, the better the rank.{}",
                           outline.x.empty() ? "" : " The chosen setting has a frame."));
  return plot.html();
}

/// Each candidate's error against one parameter, for a random or adaptive search whose points fill no grid.
std::string scatter(const TuneResult& result, const Sweep& sweep, const std::string& parameter) {
  Sweep along{sweep.model, {}, {}, {parameter}};
  for (std::size_t place = 0; place < sweep.settings.size(); ++place) {
    const Value* value = sweep.settings[place]->find(parameter);
    if (value == nullptr || std::isnan(value->number)) continue;
    along.candidates.push_back(sweep.candidates[place]);
    along.settings.push_back(sweep.settings[place]);
  }
  if (along.candidates.empty()) return {};
  Plot plot(fmt::format("{} against {}", sweep.model, parameter), along.axis(), {loss_label(result.plan)});
  plot.cloud(along.trace([&](Index one) { return result.candidates[one].error; }), 0);
  if (result.best >= 0) plot.dot(along.position(result.best), result.candidates[result.best].error, 0, true);
  plot.explain("Each dot is a trial, and the other parameters vary too.");
  return plot.html();
}

/// Whether the candidates fill at least a quarter of the combinations of their first two parameters.
bool fills_a_grid(const Sweep& sweep) {
  std::array<std::set<std::string>, 2> values;
  for (const Setting* setting : sweep.settings) {
    for (std::size_t axis = 0; axis < values.size(); ++axis) {
      if (const Value* value = setting->find(sweep.parameters[axis])) values[axis].insert(value->text);
    }
  }
  return values[0].size() * values[1].size() <= 4 * sweep.candidates.size();
}

std::string progress_of_searches(const TuneResult& result, std::span<const Sweep> sweeps) {
  std::vector<SearchProgress> searches;
  for (const Sweep& sweep : sweeps) {
    std::vector<double> errors;
    for (const Index candidate : sweep.candidates) errors.push_back(result.candidates[candidate].error);
    const auto [trials, best] = improvements(errors, result.plan.higher_is_better);
    searches.push_back({sweep.model, static_cast<int>(searches.size()), {trials, best}});
  }
  return search_figure(result.plan, searches,
                       "The best error among the settings so far, in the order in which they were proposed.");
}

std::string leaders(const TuneResult& result, bool several_models) {
  Indices order = first_indices(std::ssize(result.candidates));
  std::erase_if(order, [&](Index one) { return std::isnan(result.candidates[one].error); });
  std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) {
    return (result.candidates[a].error - result.candidates[b].error) * (result.plan.higher_is_better ? -1 : 1) < 0;
  });
  order.resize(std::min<std::size_t>(order.size(), 12));
  PlotAxis names;
  for (const Index one : order) {
    const TuneResult::Candidate& candidate = result.candidates[one];
    names.categories.push_back(several_models || order.size() == 1 ? candidate_name(candidate)
                                                                   : candidate.setting_text);
  }
  Plot plot("The best candidates", {loss_label(result.plan)}, names);
  for (std::size_t index = 0; index < order.size(); ++index) {
    const TuneResult::Candidate& one = result.candidates[order[index]];
    const auto row = static_cast<double>(index);
    plot.line({{one.error - one.standard_error, one.error + one.standard_error}, {row, row}}, 0);
    plot.dot(one.error, row, 0);
  }
  plot.explain("Each with one standard error on either side.");
  return plot.html();
}

}  // namespace

std::string draw(const TuneResult& result) {
  std::string html;
  const std::vector<Sweep> sweeps = sweeps_of(result.candidates);
  for (const Sweep& sweep : sweeps) {
    if (sweep.is_line())
      html += validation_curve(result, sweep) + criteria_overlay(result, sweep, true) +
              criteria_overlay(result, sweep, false) + picks(result, sweep);
    if (sweep.parameters.size() < 2) continue;
    if (!fills_a_grid(sweep)) {
      for (const std::string& parameter : sweep.parameters) html += scatter(result, sweep, parameter);
    } else if (sweep.parameters.size() > 2) {
      html += curves_by_setting(result, sweep);
    } else if (sweep.candidates.size() <= 2500) {
      html += heat_map(result, sweep);
    }
  }
  if (html.empty() || sweeps.size() > 1 || sweeps[0].parameters.size() > 2) html += leaders(result, sweeps.size() > 1);
  return html + progress_of_searches(result, sweeps);
}

}  // namespace foldwise
