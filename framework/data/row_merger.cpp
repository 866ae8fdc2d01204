#include "data/row_merger.hpp"

#include <algorithm>
#include <cmath>

#include "system/threads.hpp"

namespace foldwise {

RowMerger::RowMerger(const FeatureStore::Columns& part) : part_(part) {
  std::vector<bool> is_sparse(part.features.size());
  Index width = 0;
  for (const FeatureStore::SparseFeature& feature : part.sparse_features) width = std::max(width, feature.column + 1);
  feature_of_.resize(width, -1);
  for (const FeatureStore::SparseFeature& feature : part.sparse_features) {
    is_sparse[feature.feature] = true;
    feature_of_[feature.column] = static_cast<std::int32_t>(feature.feature);
    if (feature.codes.empty()) continue;
    codes_of_.resize(width);
    codes_of_[feature.column] = feature.codes.data();
    if (feature.codes[0] != 0) shifted_.push_back(&feature);
  }
  for (std::int32_t feature = 0; feature < std::ssize(is_sparse); ++feature) {
    if (!is_sparse[feature]) dense_features_.push_back(feature);
  }
}

void RowMerger::merge(Index row, std::vector<Entry>& entries) const {
  const Matrix::Entries stored = part_.sparse_features.empty() ? Matrix::Entries() : part_.sparse->row(row);
  entries.resize(stored.values.size() + shifted_.size() + dense_features_.size());
  auto next = entries.begin();
  const auto add = [&](Index feature, double value) {
    if (value != 0) *next++ = {static_cast<std::int32_t>(feature), value};
  };
  for (std::size_t entry = 0; entry < stored.values.size(); ++entry) {
    const Index column = stored.columns[entry];
    if (column >= std::ssize(feature_of_) || feature_of_[column] < 0) continue;
    const double value = stored.values[entry];
    const bool is_level = !codes_of_.empty() && codes_of_[column] != nullptr && !std::isnan(value);
    add(feature_of_[column], is_level ? codes_of_[column][static_cast<Index>(value)] : value);
  }
  for (const FeatureStore::SparseFeature* feature : shifted_) {
    if (!std::ranges::binary_search(stored.columns, feature->column)) add(feature->feature, feature->codes[0]);
  }
  for (const std::int32_t feature : dense_features_) add(feature, part_.features[feature][row]);
  entries.erase(next, entries.end());
  if (!std::ranges::is_sorted(entries, {}, &Entry::feature)) std::ranges::sort(entries, {}, &Entry::feature);
}

void RowMerger::for_each_row(Cleanup cleanup, const Visit& visit) const {
  const std::span<const Index> rows = part_.rows;
  if (rows.empty()) return;
  parallel_blocks(rows.back() + 1, part_.sparse ? part_.sparse->block_rows() : 256, [&](Index first, Index end) {
    std::vector<Entry> entries;
    for (auto row = std::ranges::lower_bound(rows, first); row != rows.end() && *row < end; ++row) {
      merge(*row, entries);
      visit(row - rows.begin(), entries);
    }
    if (part_.sparse && cleanup == Cleanup::free_cells) part_.sparse->free_block_of(first);
  });
}

Indices RowMerger::entry_counts() const {
  Indices counts(part_.rows.size());
  for_each_row(Cleanup::keep_cells,
               [&](Index place, std::span<const Entry> entries) { counts[place] = std::ssize(entries); });
  return counts;
}

void RowMerger::move_into(const CompressedRows& rows, Index first_row) const {
  for_each_row(Cleanup::free_cells, [&](Index place, std::span<const Entry> entries) {
    const Index start = rows.starts()[first_row + place];
    std::ranges::transform(entries, rows.columns() + start, &Entry::feature);
    std::ranges::transform(entries, rows.values() + start, &Entry::value);
  });
}

void RowMerger::move_into(double* cells) const {
  const Index width = std::ssize(part_.features);
  for_each_row(Cleanup::free_cells, [&](Index place, std::span<const Entry> entries) {
    double* row = cells + place * width;
    std::fill_n(row, width, 0.0);
    for (const Entry& entry : entries) row[entry.feature] = entry.value;
  });
}

}  // namespace foldwise
