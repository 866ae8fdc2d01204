// Separates the indicator columns of categories from the other columns. A row has a 1 in at most one indicator of each
// category, so a matrix product can skip the rest.
#pragma once

#include <algorithm>
#include <foldwise/rows.hpp>
#include <vector>

namespace foldwise::numerics {

struct ColumnGroups {
  Indices dense{};
  Indices rare{};  ///< The columns that hold only 0 and 1, with 1 in at most a quarter of the rows.

  /// Classifies the columns of a dense matrix by their values alone, so that a loaded model finds the same groups.
  static ColumnGroups of(const Matrix& features) {
    std::vector<double> ones(features.columns);
    std::vector<double> others(features.columns);
    const auto may_be_rare = [](double count) { return count == 0; };
    for (Index row = 0; row < features.rows; ++row) {
      const double* values = features.row(row).data();
      for (Index column = 0; column < features.columns; ++column) {
        const double one = values[column] == 1 ? 1 : 0;
        ones[column] += one;
        others[column] += values[column] == one ? 0 : 1;
      }
      if (row == 15 && std::ranges::none_of(others, may_be_rare)) break;
    }
    ColumnGroups groups;
    for (Index column = 0; column < features.columns; ++column) {
      const bool is_rare = others[column] == 0 && 4 * ones[column] <= static_cast<double>(features.rows);
      (is_rare ? groups.rare : groups.dense).push_back(column);
    }
    return groups;
  }

  /// The dense columns, and then the rare ones.
  [[nodiscard]] Indices order() const {
    Indices all = dense;
    all.insert(all.end(), rare.begin(), rare.end());
    return all;
  }
};

}  // namespace foldwise::numerics
