#include "ranking.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <numeric>

#include "one_against_rest.hpp"

namespace foldwise::losses {
namespace {

struct Entry {
  double score;
  double signed_weight;  ///< Below zero for a negative row.
};

/// Summed weights.
struct Counts {
  double positives = 0;
  double negatives = 0;
};

bool are_shares(const Predictions& predictions) {
  for (Index row = 0; row < predictions.count(); ++row) {
    const std::span<const double> scores = predictions[row].scores;
    if (!(std::abs(std::accumulate(scores.begin(), scores.end(), 0.0) - 1) < 1e-6)) return false;
  }
  return true;
}

void take_log_softmax(std::span<double> scores) {
  const auto highest = std::max_element(scores.begin(), scores.end());
  const double top = *highest;
  double others = 0;
  for (auto score = scores.begin(); score != scores.end(); ++score) {
    if (score != highest) others += std::exp(*score - top);
  }
  for (double& score : scores) score = (score - top) - std::log1p(others);
}

/// Scores that can be compared between rows. With more than two classes, a row's logits are defined only up to a shift,
/// so they are replaced by their log softmax. Scores that already sum to 1 in every row are left as they are.
std::vector<double> comparable_scores(const Predictions& predictions) {
  std::vector<double> all(predictions.scores.begin(), predictions.scores.end());
  const Index width = scores_per_row(predictions.class_count);
  if (width == 1 || are_shares(predictions)) return all;
  for (Index row = 0; row < predictions.count(); ++row) take_log_softmax(std::span(all).subspan(row * width, width));
  return all;
}

/// Sums `term(above, tied)` over the distinct scores of class `label`, from the highest down. `above` counts the rows
/// with a higher score, and `tied` those with this score. Returns the sum and the counts of all rows. The sum is
/// undefined if a score is NaN, or if there are no positives or no negatives.
template <class Term>
std::pair<double, Counts> sweep(const Rows& rows, std::span<const double> scores, Index label, const Term& term) {
  const Index width = scores_per_row(rows.class_count());
  const Index column = width == 1 ? 0 : label;
  std::vector<Entry> entries(rows.count());
  for (Index row = 0; row < rows.count(); ++row) {
    entries[row] = {scores[row * width + column], (rows.label(row) == label ? 1 : -1) * rows.weight(row)};
    if (std::isnan(entries[row].score)) return {undefined, {}};
  }
  boost::sort::pdqsort_branchless(entries.begin(), entries.end(),
                                  [](const Entry& a, const Entry& b) { return a.score > b.score; });
  double sum = 0;
  Counts above;
  for (auto entry = entries.begin(); entry != entries.end();) {
    Counts tied;
    for (const double score = entry->score; entry != entries.end() && entry->score == score; ++entry) {
      tied.positives += std::max(entry->signed_weight, 0.0);
      tied.negatives -= std::min(entry->signed_weight, 0.0);
    }
    sum += term(above, tied);
    above = {above.positives + tied.positives, above.negatives + tied.negatives};
  }
  return {above.positives > 0 && above.negatives > 0 ? sum : undefined, above};
}

}  // namespace

double Auc::score(const Rows& rows, const Predictions& predictions) const {
  const std::vector<double> scores = comparable_scores(predictions);
  return one_against_rest(rows, [&](Index label) {
    const auto [pairs_in_order, all] = sweep(rows, scores, label, [](const Counts& above, const Counts& tied) {
      return tied.negatives * (above.positives + tied.positives / 2);
    });
    return std::min(pairs_in_order / (all.positives * all.negatives), 1.0);
  });
}

double AveragePrecision::score(const Rows& rows, const Predictions& predictions) const {
  const std::vector<double> scores = comparable_scores(predictions);
  return one_against_rest(rows, [&](Index label) {
    const auto [precisions, all] = sweep(rows, scores, label, [](const Counts& above, const Counts& tied) {
      const double found = above.positives + tied.positives;
      return tied.positives * found / (found + above.negatives + tied.negatives);
    });
    return std::min(precisions / all.positives, 1.0);
  });
}

}  // namespace foldwise::losses
