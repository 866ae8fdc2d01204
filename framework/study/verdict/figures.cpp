#include "study/verdict/figures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <foldwise/random.hpp>

#include "read/dates.hpp"
#include "text/numbers.hpp"

namespace foldwise {
namespace {

constexpr Index most_points = 600;

Indices some_of(Index count) {
  Indices rows = first_indices(count);
  Random(0).shuffle(rows);
  rows.resize(std::min(count, most_points));
  return rows;
}

/// A sample of the rows, and the 20 with the largest residuals. A sample alone would miss the few rows that can make up
/// most of a squared error.
Indices worst_and_some(const Rows& rows, const PredictionStore& predictions) {
  const auto miss = [&](Index row) { return std::pair(std::abs(rows.targets[row] - predictions.values[row]), row); };
  Indices chosen = first_indices(rows.count());
  const Index worst = std::min(rows.count(), most_points / 30);
  std::partial_sort(chosen.begin(), chosen.begin() + worst, chosen.end(),
                    [&](Index a, Index b) { return miss(a) > miss(b); });
  chosen.resize(worst);
  for (const Index row : some_of(rows.count())) chosen.push_back(row);
  std::sort(chosen.begin(), chosen.end());
  chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
  return chosen;
}

void add(Points& points, double x, double y) {
  points.x.push_back(x);
  points.y.push_back(y);
}

/// Traces the ROC, precision-recall and threshold curves. The threshold is lowered past one distinct score at a time,
/// so tied rows move together. A point is kept once the curves have moved by 0.01 since the last one.
void sweep_threshold(const Rows& rows, const Predictions& predictions, ModelFigures& figures) {
  const auto score = [&](Index row) { return predictions.scores[row]; };
  Indices order = first_indices(rows.count());
  std::sort(order.begin(), order.end(),
            [&](Index a, Index b) { return std::pair(score(a), b) > std::pair(score(b), a); });
  std::array<double, 2> totals{};
  for (const Index row : order) totals[rows.label(row)] += rows.weight(row);
  if (totals[0] == 0 || totals[1] == 0) return;

  figures.thresholds_are_probabilities = !predictions.probabilities.empty();
  add(figures.roc, 0, 0);
  std::array<double, 2> called{};
  double last_threshold = infinity;
  for (std::size_t place = 0; place < order.size(); ++place) {
    const Index row = order[place];
    called[rows.label(row)] += rows.weight(row);
    const bool last = place + 1 == order.size();
    if (!last && score(order[place + 1]) == score(row)) continue;
    const double recall = called[1] / totals[1];
    const double fallout = called[0] / totals[0];
    const double threshold = figures.thresholds_are_probabilities ? predictions[row].probabilities[1] : score(row);
    const double threshold_step = figures.thresholds_are_probabilities && figures.roc.x.size() < most_points
                                      ? std::abs(last_threshold - threshold)
                                      : 0;
    if (!last && recall - figures.roc.y.back() + fallout - figures.roc.x.back() + threshold_step < 0.01) continue;
    const double precision = called[1] / (called[0] + called[1]);
    // The curve is drawn in steps, as average precision sums it. Linear interpolation would overstate the precision.
    add(figures.precision_recall, figures.roc.y.back(), precision);
    add(figures.precision_recall, recall, precision);
    add(figures.roc, fallout, recall);
    add(figures.recall, last_threshold = threshold, recall);
    add(figures.precision, threshold, precision);
    add(figures.specificity, threshold, 1 - fallout);
  }
}

/// `count` evenly spaced points over the feature's range, widened at each end by the share `margin`. Empty if the
/// feature is constant.
std::vector<double> axis_of(const Data& data, Index feature, Index count, double margin) {
  double low = infinity;
  double high = -infinity;
  for (Index row = 0; row < data.own_rows; ++row) {
    low = std::min(low, data.features.at(row, feature));
    high = std::max(high, data.features.at(row, feature));
  }
  std::vector<double> points;
  for (Index step = 0; step < count && low < high; ++step) {
    points.push_back(
        std::lerp(low, high, -margin + (1 + 2 * margin) * static_cast<double>(step) / static_cast<double>(count - 1)));
  }
  return points;
}

}  // namespace

std::vector<double> confusion_matrix(const Rows& rows, const Predictions& predictions) {
  const Index classes = rows.class_count();
  if (classes == 0 || classes > 50) return {};
  std::vector<double> matrix(classes * classes);
  for (Index row = 0; row < rows.count(); ++row)
    matrix[rows.label(row) * classes + static_cast<Index>(predictions.values[row])] += rows.weight(row);
  return matrix;
}

ModelFigures figures_of(const Rows& rows, const PredictionStore& predictions) {
  ModelFigures figures{.held_out = predictions};
  if (rows.class_count() == 2 && !predictions.scores.empty()) sweep_threshold(rows, predictions.view(), figures);
  for (const Index row : rows.class_count() == 0 ? worst_and_some(rows, predictions) : Indices())
    add(figures.predicted, rows.targets[row], predictions.values[row]);
  return figures;
}

CompareResult::HeldOut held_out_rows(const Data& data, std::span<const Index> rows, std::span<const Split> splits) {
  CompareResult::HeldOut held_out;
  // A date is written to the second, so finer times stay numbers.
  const bool as_dates =
      data.times_are_dates && std::ranges::all_of(data.times, [](double time) { return time == std::floor(time); });
  Index number = 0;
  for (const Split& split : splits) {
    if (split.auxiliary) continue;
    ++number;
    for (const Index position : split.test) {
      held_out.rows.push_back(data.row_numbers[rows[position]]);
      held_out.splits.push_back(number);
      held_out.targets.push_back(data.targets[rows[position]]);
      if (!data.groups.empty()) held_out.groups.push_back(data.groups[rows[position]] + 1);
      if (!data.times.empty()) {
        const double time = data.times[rows[position]];
        held_out.times.push_back(as_dates ? date_text(time) : exact_text(time));
      }
      if (!data.weights.empty()) held_out.weights.push_back(data.weights[rows[position]]);
    }
  }
  return held_out;
}

CompareResult::Probes probes_of(const Data& data) {
  const std::vector<Feature>& features = data.schema.features;
  const bool plane = features.size() == 2 && data.class_count() > 0;
  const bool line = features.size() == 1;
  const auto is_number = [](const Feature& one) { return !one.categorical && one.content == Content::plain; };
  // A probe would have no value for a side column.
  if (!(plane || line) || !std::ranges::all_of(features, is_number) || !data.schema.sides.empty()) return {};
  CompareResult::Probes probes{axis_of(data, 0, plane ? 96 : 200, plane ? 0.04 : 0),
                               plane ? axis_of(data, 1, 72, 0.04) : std::vector<double>()};
  if (probes.x.empty() || (plane && probes.y.empty())) return {};
  for (const Index row : some_of(data.own_rows)) {
    add(probes.rows, data.features.at(row, 0), plane ? data.features.at(row, 1) : data.targets[row]);
    probes.targets.push_back(data.targets[row]);
  }
  return probes;
}

std::vector<double> probe_rows(const CompareResult::Probes& probes) {
  if (probes.y.empty()) return probes.x;
  std::vector<double> rows;
  for (const double y : probes.y) {
    for (const double x : probes.x) rows.insert(rows.end(), {x, y});
  }
  return rows;
}

}  // namespace foldwise
