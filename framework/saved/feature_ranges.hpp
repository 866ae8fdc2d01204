// Measures the training rows, so that new ones can be held against them.
#pragma once

#include <bit>
#include <cmath>

#include "data/data.hpp"
#include "saved/training_record.hpp"

namespace foldwise {

inline bool is_plain_number(const Feature& feature) {
  return !feature.categorical && feature.content == Content::plain;
}

/// log2 |x| to within 0.09, from the bits of a number that is not 0. It is cheap enough for every cell of a stream.
inline double magnitude_of(double value) {
  return static_cast<double>(std::bit_cast<std::int64_t>(std::abs(value))) * 0x1p-52 - 1023;
}

/// Calls visit(feature, value) for each cell of a row, but for the zeros that sparse rows leave out.
template <class Visit>
void for_each_cell(const Matrix& cells, Index row, const Visit& visit) {
  if (cells.is_sparse()) {
    const Matrix::Entries stored = cells.entries(row);
    for (std::size_t entry = 0; entry < stored.values.size(); ++entry)
      visit(stored.columns[entry], stored.values[entry]);
    return;
  }
  for (Index feature = 0; feature < cells.columns; ++feature) visit(feature, cells(row, feature));
}

/// Of the data's own rows, whatever their weights. There are none for more than 10,000 features.
std::vector<FeatureRange> measure_ranges(const Data& data);

}  // namespace foldwise
