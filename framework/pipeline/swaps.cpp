#include "pipeline/swaps.hpp"

#include <algorithm>

namespace foldwise {
namespace {

FeatureStore swapped_sparse_rows(const FeatureStore& features, std::span<const Index> rows,
                                 std::span<const Swap> swaps) {
  Indices starts{0};
  std::vector<std::int32_t> columns;
  std::vector<double> values;
  for (std::size_t place = 0; place < rows.size(); ++place) {
    const Matrix::Entries own = features.matrix().entries(rows[place]);
    const auto append = [&](Index first, Index end) {
      columns.insert(columns.end(), own.columns.begin() + first, own.columns.begin() + end);
      values.insert(values.end(), own.values.begin() + first, own.values.begin() + end);
    };
    const auto [feature, donor] = swaps[place];
    const auto [replaced, rest] = std::equal_range(own.columns.begin(), own.columns.end(), feature);
    append(0, replaced - own.columns.begin());
    if (const double value = feature < 0 ? 0 : features.at(donor, feature); value != 0) {
      columns.push_back(static_cast<std::int32_t>(feature));
      values.push_back(value);
    }
    append(rest - own.columns.begin(), std::ssize(own.columns));
    starts.push_back(std::ssize(values));
  }
  const CompressedRows made(std::ssize(rows), features.width(), std::ssize(values));
  std::ranges::copy(starts, made.starts());
  std::ranges::copy(columns, made.columns());
  std::ranges::copy(values, made.values());
  return FeatureStore(made);
}

}  // namespace

FeatureStore swapped_rows(const FeatureStore& features, std::span<const Index> rows, std::span<const Swap> swaps) {
  if (features.is_sparse()) return swapped_sparse_rows(features, rows, swaps).with_texts_of(features);
  std::vector<double> cells = features.gather(rows);
  for (Index place = 0; place < std::ssize(swaps); ++place) {
    const auto [feature, donor] = swaps[place];
    if (feature >= 0) cells[place * features.width() + feature] = features.at(donor, feature);
  }
  return FeatureStore(std::move(cells), features.width()).with_texts_of(features);
}

FeatureStore swapped_rows_for_guest(const FeatureStore& numbers, std::span<const Index> rows,
                                    std::span<const Swap> swaps) {
  std::vector<double> cells;
  for (std::size_t place = 0; place < rows.size(); ++place) {
    const auto [feature, donor] = swaps[place];
    cells.insert(cells.end(), {numbers.at(rows[place], 0), static_cast<double>(feature),
                               numbers.at(feature < 0 ? rows[place] : donor, 0)});
  }
  return {std::move(cells), 3};
}

}  // namespace foldwise
