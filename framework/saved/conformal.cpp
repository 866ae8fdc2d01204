#include "saved/conformal.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>

#include "options/messages.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

constexpr double least_rows_to_bin = 50;
constexpr Index most_bins = 10;
/// Only some scores are stored. Leaving the others out lowers the miss rate by at most this fraction of itself.
constexpr double thinning = 0.002;
constexpr double share_rounding = 1e-10;

/// One held-out prediction.
struct ScoredRow {
  Index row;
  double weight;  ///< The weights of all the rows sum to 1.
  double prediction;
  double score;
};

/// The nonconformity of `label`: minus its probability. For a model with only scores, it is the margin by which the
/// best other class leads. For a model with only labels, it is 0 for the predicted one and otherwise 1.
double class_score(const Prediction& prediction, Index label) {
  if (!prediction.probabilities.empty()) return -prediction.probabilities[label];
  if (prediction.scores.empty()) return prediction.value == static_cast<double>(label) ? 0 : 1;
  if (prediction.scores.size() == 1) return label == 1 ? -prediction.scores[0] : prediction.scores[0];
  double best_other = -infinity;
  for (Index other = 0; other < std::ssize(prediction.scores); ++other) {
    if (other != label) best_other = std::max(best_other, prediction.scores[other]);
  }
  return best_other - prediction.scores[label];
}

/// Scores the rows of positive weight. Also sets the calibration's number of distinct rows, and their effective sample
/// size (sum w)^2 / sum w^2 (Kish 1965).
std::vector<ScoredRow> scored_rows(const Rows& rows, const Predictions& predictions, Calibration& calibration) {
  std::unordered_map<Index, Index> times_tested;
  for (Index row = 0; row < rows.count(); ++row) {
    if (rows.weight(row) > 0) ++times_tested[rows.ids[row]];
  }
  std::vector<ScoredRow> scored;
  double total = 0;
  for (Index row = 0; row < rows.count(); ++row) {
    if (!(rows.weight(row) > 0)) continue;
    const Prediction prediction = predictions[row];
    const double score = rows.class_count() > 0 ? class_score(prediction, rows.label(row))
                                                : std::abs(rows.targets[row] - prediction.value);
    scored.push_back(
        {row, rows.weight(row) / static_cast<double>(times_tested[rows.ids[row]]), prediction.value, score});
    total += scored.back().weight;
  }
  double squares = 0;
  for (ScoredRow& one : scored) {
    one.weight /= total;
    squares += one.weight * rows.weight(one.row) / total;
  }
  calibration.rows = std::ssize(times_tested);
  calibration.effective_rows = 1 / squares;
  return scored;
}

struct Bin {
  double weight = 0;
  double prediction = 0;  ///< The sum of weight * prediction.
  double residual = 0;    ///< The sum of weight * |residual|.
};

/// About `count` bins of equal weight. Equal predictions stay together.
std::vector<Bin> bins_by_prediction(std::vector<ScoredRow>& scored, Index count) {
  std::ranges::stable_sort(scored, {}, &ScoredRow::prediction);
  const double size = 1 / static_cast<double>(count);
  std::vector<Bin> bins(1);
  double left = 1;
  double previous = scored.front().prediction;
  for (const ScoredRow& one : scored) {
    if (bins.back().weight >= size - share_rounding && left >= size / 2 && one.prediction > previous)
      bins.emplace_back();
    bins.back().weight += one.weight;
    bins.back().prediction += one.weight * one.prediction;
    bins.back().residual += one.weight * one.score;
    left -= one.weight;
    previous = one.prediction;
  }
  return bins;
}

/// Learns how the mean absolute residual depends on the prediction, if it varies between bins by more than chance. The
/// test is the likelihood ratio of Laplace distributions with a scale for each bin, against one scale for all.
void learn_spreads(std::vector<ScoredRow>& scored, Calibration& calibration) {
  if (calibration.effective_rows < least_rows_to_bin - 0.5) return;
  const Index count = std::min<Index>(most_bins, std::llround(std::sqrt(calibration.effective_rows) / 3));
  const std::vector<Bin> bins = bins_by_prediction(scored, count);
  double overall = 0;
  for (const Bin& bin : bins) overall += bin.residual;
  std::vector<double> knots;
  std::vector<double> spreads;
  double statistic = 0;
  for (const Bin& bin : bins) {
    knots.push_back(bin.prediction / bin.weight);
    spreads.push_back(std::max(bin.residual / bin.weight, overall / 100));
    statistic += 2 * calibration.effective_rows * bin.weight * std::log(overall / spreads.back());
  }
  const bool are_distinct = std::ranges::adjacent_find(knots, std::greater_equal()) == knots.end();
  if (bins.size() < 2 || !are_distinct || !(statistic > 2 * static_cast<double>(bins.size()) + 2)) return;
  calibration.knots = std::move(knots);
  calibration.spreads = std::move(spreads);
}

/// Interpolates linearly between the knots, and extrapolates beyond them. The result is never below half the smaller
/// spread of the two knots that were used.
double spread_at(const Calibration& calibration, double prediction) {
  const std::vector<double>& knots = calibration.knots;
  if (knots.empty()) return 1;
  const Index right = std::upper_bound(knots.begin() + 1, knots.end() - 1, prediction) - knots.begin();
  const double place = (prediction - knots[right - 1]) / (knots[right] - knots[right - 1]);
  const double before = calibration.spreads[right - 1];
  const double after = calibration.spreads[right];
  return std::max(before + place * (after - before), std::min(before, after) / 2);
}

/// Rows of one group have correlated scores, so they count for less. This is the factor, at least 1, by which the
/// groups raise the variance of the share of scores above the 80th percentile. `scored` is sorted by score.
double design_effect(const Rows& rows, std::span<const ScoredRow> scored) {
  if (rows.groups.empty()) return 1;
  constexpr double low_share = 0.8;
  std::map<Index, double> by_group;
  std::map<Index, double> by_row;
  double share = 0;
  for (const ScoredRow& one : scored) {
    share += one.weight;
    const double deviation = one.weight * (share > low_share ? low_share : low_share - 1);
    by_group[rows.groups[one.row]] += deviation;
    by_row[rows.ids[one.row]] += deviation;
  }
  const auto add_square = [](double sum, const auto& entry) { return sum + entry.second * entry.second; };
  return std::max(1.0, std::accumulate(by_group.begin(), by_group.end(), 0.0, add_square) /
                           std::accumulate(by_row.begin(), by_row.end(), 0.0, add_square));
}

/// Stores the cumulative distribution of the sorted scores, thinned least in its upper tail.
void keep_scores(std::span<const ScoredRow> scored, Calibration& calibration) {
  double share = 0;
  double kept_share = 0;
  for (const ScoredRow& one : scored) {
    share += one.weight;
    if (share - kept_share < thinning * (1 - share) && &one != &scored.back()) continue;
    calibration.scores.push_back(one.score);
    calibration.shares.push_back(std::min(kept_share = share, 1.0));
  }
  calibration.shares.back() = 1;
}

}  // namespace

Calibration calibrate(const Rows& held_out, const Predictions& predictions, double floor) {
  Calibration calibration{.floor = floor};
  std::vector<ScoredRow> scored = scored_rows(held_out, predictions, calibration);
  if (scored.empty()) return {};
  if (held_out.class_count() == 0) learn_spreads(scored, calibration);
  for (ScoredRow& one : scored) one.score /= spread_at(calibration, one.prediction);
  if (!std::ranges::all_of(scored, [](const ScoredRow& one) { return std::isfinite(one.score); })) return {};
  std::ranges::stable_sort(scored, {}, &ScoredRow::score);
  calibration.effective_rows = std::max(1.0, calibration.effective_rows / design_effect(held_out, scored));
  keep_scores(scored, calibration);
  return calibration;
}

double score_limit(const Calibration& calibration, double level) {
  const double needed = std::ceil(level / (1 - level) - 1e-6);
  if (needed > static_cast<double>(calibration.rows)) {
    throw InvalidInput(
        compose("[interval {}] needs at least {}, and this model has {}.\nAsk for a lower level, or fit on more rows.",
                level, counted(static_cast<Index>(needed), "held-out row"), calibration.rows));
  }
  const double share = level * (1 + 1 / calibration.effective_rows) - share_rounding;
  const auto found = std::lower_bound(calibration.shares.begin(), calibration.shares.end() - 1, share);
  return calibration.scores[found - calibration.shares.begin()];
}

Interval conformal_interval(const Calibration& calibration, double limit, double prediction) {
  const double reach = limit * spread_at(calibration, prediction);
  return {std::max(prediction - reach, calibration.floor), std::max(prediction + reach, calibration.floor)};
}

void append_conformal_set(double limit, const Prediction& prediction, Index class_count,
                          std::vector<std::uint8_t>& in_set) {
  const Index first = std::ssize(in_set);
  for (Index label = 0; label < class_count; ++label) in_set.push_back(class_score(prediction, label) <= limit ? 1 : 0);
  if (std::count(in_set.begin() + first, in_set.end(), 1) == 0)
    in_set[first + static_cast<Index>(prediction.value)] = 1;
}

}  // namespace foldwise
