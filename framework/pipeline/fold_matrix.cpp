#include "pipeline/fold_matrix.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace foldwise {
namespace {

bool has_categories(const Data& data) {
  const auto& features = data.schema.features;
  return std::any_of(features.begin(), features.end(), [](const Feature& one) { return one.categorical; });
}

/// With no gaps and no scaling there are only levels to learn, and numbers need no pass over the rows.
Preprocessing unscaled(const Data& data, std::span<const Index> rows) {
  Preprocessing steps = learn_preprocessing({data, has_categories(data) ? rows : rows.first(1)}, Scale::none);
  std::fill(steps.offsets.begin(), steps.offsets.end(), 0);
  std::fill(steps.scales.begin(), steps.scales.end(), 1);
  return steps;
}

}  // namespace

FoldMatrix::FoldMatrix(const Data& data, std::span<const Index> rows, Scale scale)
    : data_(data),
      rows_(rows),
      scale_(scale),
      encoder_(borrowed(data.schema.features), unscaled(data, rows)),
      matrix_(encoded(data, rows)),
      zeros_(matrix_.columns),
      moments_(matrix_, first_indices(matrix_.rows), zeros_) {
  const Frame frame(data, rows);
  for (Index feature = 0; feature < data.feature_count(); ++feature) {
    if (!data.schema.features[feature].categorical) continue;
    level_counts_.emplace_back(feature, slot_counts(frame, feature));
    levels_are_pooled_ |= encoder_.preprocessing().one_hots[feature].other >= 0;
  }
}

Matrix FoldMatrix::encoded(const Data& data, std::span<const Index> rows) {
  const bool consecutive =
      std::adjacent_find(rows.begin(), rows.end(), [](Index a, Index b) { return b != a + 1; }) == rows.end();
  if (consecutive && !has_categories(data)) {
    return data.features.matrix().slice(rows[0], std::ssize(rows));
  }
  copy_ = encoder_.encode(data.features, rows);
  return copy_.matrix;
}

bool FoldMatrix::serves(const Split& split) const {
  if (split.training || split.test.empty() || levels_are_pooled_) return false;
  for (const auto& [feature, counts] : level_counts_) {
    std::map<Index, Index> tested;
    for (const Index position : split.test) {
      const Index slot = slot_of(data_.features.at(rows_[position], feature));
      if (++tested[slot] == counts[slot]) return false;
    }
  }
  return true;
}

bool FoldMatrix::subtract(const Split& split, Moments& moments) const {
  const Index width = matrix_.columns;
  for (const Index position : split.test) {
    const double* row = matrix_.row(position).data();
    for (Index column = 0; column < width; ++column) {
      const double step = row[column] - moments_.origins[column];
      moments.sums[column] -= step;
      moments.squares[column] -= step * step;
    }
    for (Index column = 0; column < width && scale_ == Scale::range; ++column) {
      const bool extreme = row[column] == moments.lows[column] || row[column] == moments.highs[column];
      if (extreme && columns()[column]->kind == FW_COLUMN_NUMERIC && moments.lows[column] < moments.highs[column])
        return false;
    }
  }
  moments.count -= static_cast<double>(split.test.size());
  for (Index column = 0; column < width; ++column) {
    if (columns()[column]->kind == FW_COLUMN_NUMERIC &&
        moments.variance(column) * moments.count < 1e-4 * moments_.squares[column])
      return false;
  }
  return true;
}

bool FoldMatrix::scaling(const Split& split, std::span<double> offsets, std::span<double> scales) const {
  thread_local std::optional<Moments> training;  // Assignment reuses its arrays, which matters for leave-one-out.
  training = moments_;
  if (!subtract(split, *training)) training.emplace(matrix_, split.training_rows(matrix_.rows), zeros_);
  bool suffices = true;
  for (Index column = 0; column < matrix_.columns; ++column) {
    const bool is_indicator = columns()[column]->kind == FW_COLUMN_INDICATOR;
    std::tie(offsets[column], scales[column]) = is_indicator ? std::pair(0.0, 1.0) : training->scaling(scale_, column);
    if (!is_indicator && training->is_constant(column) && moments_.lows[column] < moments_.highs[column])
      suffices = false;
  }
  return suffices;
}

}  // namespace foldwise
