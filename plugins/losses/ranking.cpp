#include "ranking.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>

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

/// Lowers a threshold through the distinct scores of class `label`, and sums `term(above, tied)` over them. Gives that
/// sum, undefined if a score or one of the two sides is missing, and the counts of all rows.
template <class Term>
std::pair<double, Counts> sweep(const Rows& rows, const Predictions& predictions, Index label, const Term& term) {
  const Index width = scores_per_row(rows.class_count());
  const Index column = width == 1 ? 0 : label;
  std::vector<Entry> entries(rows.count());
  for (Index row = 0; row < rows.count(); ++row) {
    entries[row] = {predictions.scores[row * width + column], (rows.label(row) == label ? 1 : -1) * rows.weight(row)};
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
  return one_against_rest(rows.class_count(), [&](Index label) {
    const auto [pairs_in_order, all] = sweep(rows, predictions, label, [](const Counts& above, const Counts& tied) {
      return tied.negatives * (above.positives + tied.positives / 2);
    });
    return std::min(pairs_in_order / (all.positives * all.negatives), 1.0);
  });
}

double AveragePrecision::score(const Rows& rows, const Predictions& predictions) const {
  return one_against_rest(rows.class_count(), [&](Index label) {
    const auto [precisions, all] = sweep(rows, predictions, label, [](const Counts& above, const Counts& tied) {
      const double found = above.positives + tied.positives;
      return tied.positives * found / (found + above.negatives + tied.negatives);
    });
    return std::min(precisions / all.positives, 1.0);
  });
}

}  // namespace foldwise::losses
