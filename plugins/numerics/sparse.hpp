// Products with one compressed row. They read the stored values alone, so the caller folds the offsets and the factors
// of the columns into the dense operand: row' w = dot(entries, factors * w) - (offsets * factors)' w.
#pragma once

#include <foldwise/rows.hpp>

namespace foldwise::numerics {

/// The sum of value * dense[column] over the entries.
inline double dot(const Matrix::Entries& row, const double* dense) {
  // Two partial sums let consecutive additions overlap in the processor.
  double even = 0;
  double odd = 0;
  std::size_t entry = 0;
  for (; entry + 2 <= row.values.size(); entry += 2) {
    even += row.values[entry] * dense[row.columns[entry]];
    odd += row.values[entry + 1] * dense[row.columns[entry + 1]];
  }
  if (entry < row.values.size()) even += row.values[entry] * dense[row.columns[entry]];
  return even + odd;
}

/// Adds factor * value to dense[column], for each entry.
inline void add_multiple(const Matrix::Entries& row, double factor, double* dense) {
  for (std::size_t entry = 0; entry < row.values.size(); ++entry)
    dense[row.columns[entry]] += factor * row.values[entry];
}

/// How many entries the rows of a sparse matrix store.
inline Index entry_count(const Matrix& matrix) {
  Index count = 0;
  for (Index row = 0; row < matrix.rows; ++row) count += matrix.sparse.ends[row] - matrix.sparse.starts[row];
  return count;
}

}  // namespace foldwise::numerics
