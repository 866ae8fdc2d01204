#include "entries.hpp"

#include <cmath>

namespace foldwise::steps {

std::vector<double> weight_shares(const Rows& rows) {
  std::vector<double> shares(rows.count());
  for (Index row = 0; row < rows.count(); ++row) shares[row] = rows.weight(row);
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total;
  return shares;
}

std::vector<double> entry_means(const Matrix& matrix, std::span<const double> shares) {
  std::vector<double> first_row(matrix.columns);
  for_each_entry(matrix, 0, [&](Index column, double value) { first_row[column] = value; });
  std::vector<double> means = column_sums(matrix, first_indices(matrix.rows), shares,
                                          [&](Index column, double value) { return value - first_row[column]; });
  for (Index column = 0; column < matrix.columns; ++column) means[column] += first_row[column];
  return means;
}

std::vector<double> entry_variances(const Matrix& matrix, std::span<const double> shares,
                                    std::span<const double> means) {
  std::vector<double> variances =
      column_sums(matrix, first_indices(matrix.rows), shares,
                  [&](Index column, double value) { return (value - means[column]) * (value - means[column]); });
  if (!std::isfinite(std::accumulate(variances.begin(), variances.end(), 0.0)))
    throw InvalidInput(
        "the squares of some features overflow. Divide them by a power of ten, or put --step robust first.");
  return variances;
}

}  // namespace foldwise::steps
