// Coordinate descent reads the data by columns, so it needs copies of those that it works on.
#pragma once

#include <unordered_map>

#include "../core/design.hpp"

namespace foldwise::linear {

/// A copy of one column, either dense and centred, or sparse and not centred. The arrays that its functions take have
/// one number for each row of the data.
struct StoredColumn {
  std::vector<std::int32_t> rows;  ///< Empty if there is a value for every row.
  std::vector<double> values;
  double mean = 0;  ///< What must still be subtracted to centre it as the design does.

  [[nodiscard]] double dot(const double* other) const;
  /// The sum of weights * column^2.
  [[nodiscard]] double squares(const double* weights) const;
  /// sums += factor * column
  void add_to(double* sums, double factor) const;
  /// sums += factor * weights * column
  void add_to(double* sums, double factor, const double* weights) const;
};

/// The columns copied so far. They are numbered like the coefficients of one output: 0 is the column of ones, and j + 1
/// is term j.
class ColumnStore {
 public:
  ColumnStore(const Design& design, const Context& context);

  /// Copies those of `wanted` that it lacks, in one pass over the rows.
  void fetch(const Indices& wanted);

  /// The reference stays valid as long as the store does.
  [[nodiscard]] const StoredColumn& operator[](Index number) const { return columns_.at(number); }

 private:
  void require_room(const Indices& terms) const;
  void copy_dense(const Indices& terms);
  void copy_sparse(const Indices& terms);

  const Design& design_;
  const Context& context_;
  std::unordered_map<Index, StoredColumn> columns_;
};

/// For each column, numbered as in ColumnStore, whether it equals an earlier one or its negative after centring.
std::vector<bool> find_repeated_columns(const Design& design, const Context& context);

}  // namespace foldwise::linear
