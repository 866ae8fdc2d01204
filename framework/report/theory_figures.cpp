// The figures of simulate, curve and rank.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/figures.hpp"
#include "report/phrases.hpp"
#include "report/sweep.hpp"

namespace foldwise {
namespace {

using Candidate = SimulateResult::Candidate;

/// An axis from 0 to at most five times the least risk. A risk that explodes for complex models would otherwise flatten
/// the trade-off.
PlotAxis risk_axis(const SimulateResult& result, const Points& risks) {
  double least = infinity;
  double most = 0;
  for (const double risk : risks.y) {
    least = std::min(least, risk);
    most = std::max(most, risk);
  }
  return {loss_label(result.plan), false, least >= 0 ? 0 : undefined,
          least > 0 ? std::min(5 * least, 1.3 * most) : undefined};
}

std::string sweep_figures(const SimulateResult& result, const Sweep& sweep) {
  const auto trace = [&](double Candidate::*member) {
    return sweep.trace([&](Index one) { return result.candidates[one].*member; });
  };
  Plot parts(fmt::format("Bias and variance of {}", sweep.model), sweep.axis(),
             risk_axis(result, trace(&Candidate::risk)));
  int series = 0;
  for (const auto& [name, member] : {std::pair{"true risk", &Candidate::risk},
                                     {"bias²", &Candidate::bias2},
                                     {"variance", &Candidate::variance},
                                     {"noise", &Candidate::noise}}) {
    if (series > 0 && std::isnan(result.candidates[sweep.candidates.front()].*member)) continue;
    Points part = trace(member);
    for (double& value : part.y) value = series > 0 && value < 0 ? 0 : value;
    parts.line(part, series, series == 3);
    parts.name_series(series, name, series == 3);
    ++series;
  }

  Plot estimates("Each estimate against the truth", sweep.axis(), risk_axis(result, trace(&Candidate::risk)));
  estimates.thick_line(trace(&Candidate::risk), neutral);
  estimates.name_series(neutral, "true risk");
  estimates.line(trace(&Candidate::error), series = 0);
  estimates.name_series(series++, "cross-validation");
  for (std::size_t index = 0; index < result.criteria.size(); ++index) {
    const Points points = sweep.trace([&](Index one) { return result.candidates[one].criteria[index]; });
    if (!result.criteria[index].in_loss_units ||
        std::none_of(points.y.begin(), points.y.end(), [](double value) { return std::isfinite(value); }))
      continue;
    estimates.line(points, series);
    estimates.name_series(series++, result.criteria[index].name);
  }
  estimates.explain(fmt::format("For {}; means over {} training sets.", sweep.model, result.trials));
  return parts.html() + estimates.html();
}

/// A dot plot with a row for each name, and a dashed line at `reference`.
std::string dots(const std::string& title, const std::string& label, const NamedNumbers& values, double reference,
                 const std::string& caption) {
  PlotAxis names;
  for (const auto& value : values) names.categories.push_back(value.first);
  Plot plot(title, {label}, names);
  plot.vertical(reference);
  for (std::size_t row = 0; row < values.size(); ++row) {
    plot.line({{reference, values[row].second}, {static_cast<double>(row), static_cast<double>(row)}}, 0);
    plot.dot(values[row].second, static_cast<double>(row), 0);
  }
  plot.explain(caption);
  return values.empty() ? "" : plot.html();
}

std::string profile(const Candidate& candidate) {
  const SimulateResult::Profile& along = candidate.profile;
  Plot plot("Along the input: " + candidate_name(candidate), {"x"}, {"part of the risk"});
  int series = 1;
  for (const auto& [name, values] :
       {std::pair{"bias²", &along.bias2}, {"variance", &along.variance}, {"noise", &along.noise}}) {
    plot.line({along.x, *values}, series, series == 3);
    plot.name_series(series, name, series == 3);
    ++series;
  }
  return plot.html();
}

}  // namespace

std::string draw(const SimulateResult& result) {
  std::string html;
  for (const Sweep& sweep : sweeps_of(result.candidates)) html += sweep.is_line() ? sweep_figures(result, sweep) : "";
  std::vector<const Candidate*> best;
  for (const Candidate& candidate : result.candidates) {
    if (candidate.failure.empty()) best.push_back(&candidate);
  }
  if (best.empty()) return html;
  std::stable_sort(best.begin(), best.end(), [&](const Candidate* a, const Candidate* b) {
    return result.plan.higher_is_better ? a->risk > b->risk : a->risk < b->risk;
  });
  NamedNumbers risks;
  for (std::size_t index = 0; index < std::min<std::size_t>(best.size(), 12); ++index)
    risks.emplace_back(candidate_name(*best[index]), best[index]->risk);
  if (html.empty())
    html += dots("True risk", loss_label(result.plan), risks, result.bayes_risk, "The dashed line is the Bayes risk.");

  NamedNumbers picks;
  for (const SimulateResult::Rule& rule : result.rules) {
    if (!std::isnan(rule.risk) && result.candidates.size() > 1) picks.emplace_back(rule.name, rule.risk);
  }
  return html +
         dots("The risk of what each rule picks", loss_label(result.plan), picks, best.front()->risk,
              "The dashed line is the best single candidate.") +
         profile(*best.front());
}

std::string draw(const CurveResult& result) {
  const PlotAxis rows{"training rows", true};
  Plot all("Learning curves", rows, {loss_label(result.plan)});
  std::string html;
  for (int series = 0; series < std::ssize(result.models); ++series) {
    const CurveResult::Curve& model = result.models[series];
    const auto trace = [&](const auto& value) {
      Points points;
      for (const CurveResult::Point& point : model.points) {
        points.x.push_back(static_cast<double>(point.rows));
        points.y.push_back(std::invoke(value, point));
      }
      return points;
    };
    const Points test = trace(&CurveResult::Point::error);
    all.line(test, series);
    all.name_series(series, model.name);
    Plot one("Learning curve of " + model.name, rows, {loss_label(result.plan)});
    one.band(test.x, trace([](const auto& point) { return point.interval.low; }).y,
             trace([](const auto& point) { return point.interval.high; }).y, series);
    one.line(test, series);
    one.line(trace(&CurveResult::Point::training_error), series, true);
    one.name_series(series, "held out");
    one.name_series(series, "training", true);
    one.explain(
        "A wide gap calls for more rows or a simpler model; two lines that meet at a poor level, for a richer one.");
    html += one.html();
  }
  return result.models.size() > 1 ? all.html() + html : html;
}

std::string draw(const RankResult& result) {
  const NamedNumbers& ranks = result.mean_ranks;
  PlotAxis rows{.categories = {"critical difference"}};
  std::vector<Interval> cliques;
  for (std::size_t first = 0, end = 0; first < ranks.size(); ++first) {
    rows.categories.push_back(ranks[first].first);
    const std::size_t last_end = end;
    while (end < ranks.size() && ranks[end].second - ranks[first].second <= result.critical_difference) ++end;
    if (end > last_end && end - first > 1) cliques.push_back({ranks[first].second, ranks[end - 1].second});
  }
  rows.categories.insert(rows.categories.end(), cliques.size(), "not told apart");
  Plot plot("Critical-difference diagram", {"mean rank (1 is best)"}, rows);
  plot.thick_line({{1, 1 + result.critical_difference}, {0, 0}}, neutral);
  double row = 1;
  for (const auto& model : ranks) {
    if (!cliques.empty())
      plot.line({{model.second, model.second}, {row, static_cast<double>(rows.categories.size() - 1)}}, neutral, true);
    plot.dot(model.second, row++, 0);
  }
  for (const Interval& clique : cliques) {
    plot.thick_line({{clique.low, clique.high}, {row, row}}, 1);
    ++row;
  }
  plot.explain("Models that one bar joins are closer than Nemenyi's critical difference.");
  return plot.html();
}

}  // namespace foldwise
