// Passes over the stored entries of a matrix, written once for dense and sparse ones. A dense matrix stores every cell.
// An entry is as it is stored, before a sparse matrix's offsets and factors; a cell that has no entry counts as 0.
#pragma once

#include <foldwise/rows.hpp>

namespace foldwise::steps {

/// Calls visit(column, value) for each entry of a row.
template <class Visit>
void for_each_entry(const Matrix& matrix, Index row, const Visit& visit) {
  if (matrix.is_sparse()) {
    const Matrix::Entries entries = matrix.entries(row);
    for (std::size_t entry = 0; entry < entries.values.size(); ++entry)
      visit(Index{entries.columns[entry]}, entries.values[entry]);
  } else {
    const double* cells = matrix.row(row).data();
    for (Index column = 0; column < matrix.columns; ++column) visit(column, cells[column]);
  }
}

/// For each column, the sum over the `chosen` rows of factors[row] * term(column, value).
template <class Term>
std::vector<double> column_sums(const Matrix& matrix, std::span<const Index> chosen, std::span<const double> factors,
                                const Term& term) {
  std::vector<double> sums(matrix.columns);
  for (const Index row : chosen) {
    const double factor = factors[row];
    for_each_entry(matrix, row, [&](Index column, double value) { sums[column] += factor * term(column, value); });
  }
  if (!matrix.is_sparse()) return sums;

  // Add the cells without an entry. For a full column their weight is exactly 0, as both sums add in the same order.
  double total = 0;
  std::vector<double> with_entry(matrix.columns);
  for (const Index row : chosen) {
    total += factors[row];
    for (const Index column : matrix.entries(row).columns) with_entry[column] += factors[row];
  }
  for (Index column = 0; column < matrix.columns; ++column)
    sums[column] += (total - with_entry[column]) * term(column, 0.0);
  return sums;
}

/// Each row's share of the weight.
std::vector<double> weight_shares(const Rows& rows);

/// The weighted mean of each column. That of a constant column is exact.
std::vector<double> entry_means(const Matrix& matrix, std::span<const double> shares);

/// The weighted variance of each column, with the total weight as the divisor.
std::vector<double> entry_variances(const Matrix& matrix, std::span<const double> shares,
                                    std::span<const double> means);

}  // namespace foldwise::steps
