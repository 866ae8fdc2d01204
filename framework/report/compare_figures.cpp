#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "report/explanation.hpp"
#include "report/figures.hpp"
#include "report/pairs.hpp"
#include "report/phrases.hpp"
#include "report/plot.hpp"
#include "report/search_figure.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// A model keeps its colour through the page.
int series_of(const CompareResult& result, const ModelResult& model) {
  return model.name == result.baseline ? neutral : static_cast<int>(&model - result.models.data());
}

template <class Test>
std::vector<const ModelResult*> models_where(const CompareResult& result, const Test& test) {
  std::vector<const ModelResult*> models;
  for (const ModelResult& model : result.models) {
    if (model.failure.empty() && test(model)) models.push_back(&model);
  }
  return models;
}

PlotAxis names_of(const std::vector<const ModelResult*>& models) {
  PlotAxis axis;
  for (const ModelResult* model : models) axis.categories.push_back(model->name);
  return axis;
}

/// The models to plot. A baseline far behind the rest is left out, since it would squeeze them into a corner.
std::vector<const ModelResult*> contenders(const CompareResult& result, const ModelResult& chosen) {
  const double reach = 4 * (chosen.interval.high - chosen.interval.low);
  const auto all = models_where(result, [](const ModelResult&) { return true; });
  const auto near = models_where(result, [&](const ModelResult& model) {
    return model.name != result.baseline || !(std::abs(model.error - chosen.error) > reach);
  });
  return near.size() > 1 ? near : all;
}

std::string left_out_note(const CompareResult& result, const std::vector<const ModelResult*>& shown) {
  return !result.baseline.empty() && shown.back()->name != result.baseline ? " The baseline is far off this scale."
                                                                           : "";
}

std::string errors(const CompareResult& result, const ModelResult& chosen) {
  const auto models = contenders(result, chosen);
  Plot plot("Error on new rows", {loss_label(result.plan)}, names_of(models));
  for (std::size_t index = 0; index < models.size(); ++index) {
    const auto row = static_cast<double>(index);
    plot.line({{models[index]->interval.low, models[index]->interval.high}, {row, row}},
              series_of(result, *models[index]));
    plot.dot(models[index]->error, row, series_of(result, *models[index]));
  }
  plot.explain(
      fmt::format("Each estimate with its {} interval. Overlap is no test: the table says which may be best.{}",
                  percent(result.plan.level), left_out_note(result, models)));
  return plot.html();
}

std::string differences(const CompareResult& result, const ModelResult& chosen) {
  auto rivals = contenders(result, chosen);
  const std::string note = left_out_note(result, rivals);
  std::erase(rivals, &chosen);
  if (rivals.empty()) return {};
  Plot plot("Paired differences from " + chosen.name,
            {fmt::format("{} minus that of {}", error_word(result.plan), chosen.name)}, names_of(rivals));
  plot.vertical(0);
  for (std::size_t index = 0; index < rivals.size(); ++index) {
    const ModelResult& rival = *rivals[index];
    const auto row = static_cast<double>(index);
    const std::size_t splits = rival.split_errors.size();
    Points cloud;
    for (std::size_t split = 0; split < splits && splits > 1; split += 1 + splits / 300) {
      cloud.x.push_back(rival.split_errors[split] - chosen.split_errors[split]);
      cloud.y.push_back(row + 0.12 + 0.26 * std::fmod(0.618 * static_cast<double>(cloud.y.size()), 1));
    }
    const PairResult pair = against_chosen(result, rival.name);
    plot.cloud(cloud, series_of(result, rival));
    plot.line({{pair.interval.low, pair.interval.high}, {row - 0.1, row - 0.1}}, series_of(result, rival));
    plot.dot(pair.difference, row - 0.1, series_of(result, rival));
  }
  plot.explain(fmt::format("The mean difference with its interval{}.{}",
                           chosen.split_errors.size() > 1 ? ", and a small dot for each split" : "", note));
  return plot.html();
}

std::string curves(const CompareResult& result, Plot plot, Points ModelFigures::*curve) {
  const auto models = models_where(result, [&](const ModelResult& model) {
    return model.name != result.baseline && !(model.figures.*curve).x.empty();
  });
  for (const ModelResult* model : models) {
    plot.line(model->figures.*curve, series_of(result, *model));
    plot.name_series(series_of(result, *model), model->name);
  }
  return models.empty() ? "" : plot.html();
}

std::string two_class_figures(const CompareResult& result, const ModelResult& chosen) {
  Plot roc("ROC curves", {"false positive rate", false, 0, 1}, {"true positive rate", false, 0, 1});
  roc.line({{0, 1}, {0, 1}}, neutral, true);
  roc.explain(
      fmt::format("From the held-out predictions, pooled, with {} as the positive class.", result.data.classes[1]));

  Plot trade("Precision against recall", {"recall", false, 0, 1}, {"precision", false, 0, 1});
  trade.horizontal(result.data.class_shares[1]);
  trade.explain("The dashed line is the share of positive rows, which guessing would give.");

  const ModelFigures& figures = chosen.figures;
  Plot sweep("Moving the threshold of " + chosen.name,
             figures.thresholds_are_probabilities ? PlotAxis{"threshold on the probability", false, 0, 1}
                                                  : PlotAxis{"threshold on the score"},
             {"share", false, 0, 1});
  int series = 0;
  for (const auto& [name, points] : {std::pair{"recall", &figures.recall},
                                     {"precision", &figures.precision},
                                     {"specificity", &figures.specificity}}) {
    sweep.line(*points, series, series == 2);
    sweep.name_series(series, name, series == 2);
    ++series;
  }
  sweep.explain("A row is called positive at or above the threshold.");
  return curves(result, roc, &ModelFigures::roc) + curves(result, trade, &ModelFigures::precision_recall) +
         sweep.html();
}

std::string confusion(const CompareResult& result, const ModelResult& chosen) {
  const Index classes = std::ssize(result.data.classes);
  if (chosen.confusion.empty()) return {};
  Plot plot("Confusion matrix of " + chosen.name, {.label = "predicted", .categories = result.data.classes},
            {.label = "actual", .categories = result.data.classes});
  for (Index truth = 0; truth < classes; ++truth) {
    const std::span<const double> counts = std::span(chosen.confusion).subspan(truth * classes, classes);
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    for (Index guess = 0; guess < classes && total > 0; ++guess) {
      const auto x = static_cast<double>(guess);
      const auto y = static_cast<double>(truth);
      const std::string share = percent(counts[guess] / total);
      plot.tile({x - 0.49, x + 0.49}, {y - 0.49, y + 0.49}, 0, 0.04 + 0.56 * counts[guess] / total,
                classes <= 3 ? fmt::format("{} ({})", share, short_text(counts[guess], 6)) : share);
    }
  }
  plot.explain("The share of each actual class. A row counts once for each split that tests it.");
  return plot.html();
}

std::string regression_figures(const CompareResult& result, const ModelResult& chosen) {
  const Points& points = chosen.figures.predicted;
  if (points.x.empty()) return {};
  const auto [low, high] = std::minmax_element(points.x.begin(), points.x.end());
  Plot fit("Predicted against actual: " + chosen.name, {"actual " + result.data.target},
           {"predicted " + result.data.target});
  fit.line({{*low, *high}, {*low, *high}}, neutral, true);
  fit.cloud(points, series_of(result, chosen));
  const Index all = std::ssize(chosen.figures.held_out.values);
  fit.explain(fmt::format("{}{}. Perfect ones would lie on the dashed line.",
                          std::ssize(points.x) < all ? "The worst, and a sample, of " : "",
                          counted(all, "held-out prediction")));

  Points misses{points.y, points.x};
  std::transform(points.x.begin(), points.x.end(), points.y.begin(), misses.y.begin(), std::minus<>());
  Plot residuals("Residuals of " + chosen.name, {"predicted " + result.data.target}, {"actual minus predicted"});
  residuals.horizontal(0);
  residuals.cloud(misses, series_of(result, chosen));
  residuals.explain("A bend means that something is missed; a fan, that the noise grows.");
  return fit.html() + residuals.html();
}

std::string fitted_curves(const CompareResult& result) {
  const std::vector<std::string>& classes = result.data.classes;
  Plot plot("Fitted curves", {result.data.features[0]},
            classes.size() == 2 ? PlotAxis{"probability of " + classes[1]}
                                : PlotAxis{.label = result.data.target, .categories = classes});
  plot.cloud(result.probes.rows, neutral);
  for (const ModelResult* model :
       models_where(result, [](const ModelResult& one) { return !one.figures.field.empty(); })) {
    plot.line({result.probes.x, model->figures.field}, series_of(result, *model));
    plot.name_series(series_of(result, *model), model->name);
  }
  plot.explain(fmt::format("Each model as fitted on all the rows.{}",
                           classes.size() == 2 ? " One without probabilities steps between 0 and 1." : ""));
  return plot.html();
}

/// Each run of one class along a row of the grid is one tile.
std::string decision_regions(const CompareResult& result, const ModelResult& model) {
  const CompareResult::Probes& probes = result.probes;
  Plot plot("Decision boundary of " + model.name, {result.data.features[0], false, probes.x.front(), probes.x.back()},
            {result.data.features[1], false, probes.y.front(), probes.y.back()});
  const double half_x = (probes.x[1] - probes.x[0]) / 2;
  const double half_y = (probes.y[1] - probes.y[0]) / 2;
  for (std::size_t row = 0; row < probes.y.size(); ++row) {
    const std::span<const double> labels =
        std::span(model.figures.field).subspan(row * probes.x.size(), probes.x.size());
    for (std::size_t first = 0, end = 0; first < labels.size(); first = end) {
      while (end < labels.size() && labels[end] == labels[first]) ++end;
      plot.tile({probes.x[first] - half_x, probes.x[end - 1] + half_x},
                {probes.y[row] - half_y, probes.y[row] + half_y}, static_cast<int>(labels[first]), 0.2);
    }
  }
  for (int label = 0; label < std::ssize(result.data.classes); ++label) {
    Points rows;
    for (std::size_t row = 0; row < probes.targets.size(); ++row) {
      if (probes.targets[row] != label) continue;
      rows.x.push_back(probes.rows.x[row]);
      rows.y.push_back(probes.rows.y[row]);
    }
    plot.cloud(rows, label);
    if (label < 3 * palette_size) plot.name_series(label % palette_size, result.data.classes[label]);
  }
  if (std::ssize(result.data.classes) > palette_size) plot.explain("With so many classes, colours repeat.");
  return plot.html();
}

std::string searches_on_all_rows(const CompareResult& result) {
  std::vector<SearchProgress> searches;
  for (const ModelResult& model : result.models) {
    if (model.failure.empty()) searches.push_back({model.name, series_of(result, model), model.figures.search});
  }
  return search_figure(result.plan, searches,
                       "The best error so far on the inner splits, in each model's search on all the rows. These "
                       "errors chose the settings, so they are optimistic.");
}

}  // namespace

std::string draw(const CompareResult& result) {
  if (result.explains && result.explanation) return explanation_figures(result);
  const ModelResult* chosen = chosen_model(result);
  if (chosen == nullptr) return {};
  std::string html = errors(result, *chosen) + differences(result, *chosen);
  if (result.data.classes.size() == 2) html += two_class_figures(result, *chosen);
  html += confusion(result, *chosen) + regression_figures(result, *chosen) + searches_on_all_rows(result);
  if (result.probes.x.empty()) return html;
  if (result.probes.y.empty()) return html + fitted_curves(result);
  for (const ModelResult* model :
       models_where(result, [](const ModelResult& one) { return !one.figures.field.empty(); }))
    html += decision_regions(result, *model);
  return html;
}

}  // namespace foldwise
