#pragma once

#include "data/column_roles.hpp"
#include "data/data.hpp"

namespace foldwise {

/// Fills in the weights, times, groups, folds and row numbers of Data. Throws InvalidInput where a row lacks one.
class RowRoles {
 public:
  RowRoles(Data& data, const ReadOptions& options) : data_(data), options_(options) {}

  void read_own(const Table& table, const ColumnRoles& columns, std::span<const Index> rows);
  /// Puts rows with equal features in one group, and merges any groups that they link. Data::features must be set.
  void join_duplicates();

  /// Throws InvalidInput if the user's folds split a group.
  void require_whole_groups(const Table& table, const ColumnRoles& columns, std::span<const Index> rows) const;
  /// Appends the roles of the test rows. Warns if they share groups with the main table's rows, or precede any of them.
  void read_test(const Table& table, const ColumnRoles& columns, std::span<const Index> rows);

 private:
  void read_time(const Table& table, Index column, std::span<const Index> rows);
  void read_shared(const Table& table, const ColumnRoles& columns, std::span<const Index> rows);

  Data& data_;
  const ReadOptions& options_;
  std::vector<std::string> group_names_;
  std::string date_order_;  ///< What the main table's times proved, for those of the test table.
};

}  // namespace foldwise
