#pragma once

#include "data/column_roles.hpp"
#include "data/data.hpp"

namespace foldwise {

/// Fills in the weights, times, groups, folds and row numbers of Data. Throws InvalidInput where a row lacks one.
class RowRoles {
 public:
  RowRoles(Data& data, const ReadOptions& options) : data_(data), options_(options) {}

  void read_own(const Table& table, const ColumnRoles& columns, std::span<const Index> rows);
  /// Rows with the same features, which must be in place, get the same group; groups that they link become one.
  void join_duplicates();

  /// Throws InvalidInput if the given folds cut a group.
  void require_whole_groups(const Table& table, const ColumnRoles& columns, std::span<const Index> rows) const;
  /// Warns if the test rows share groups with the own ones, or are not all later.
  void read_test(const Table& table, const ColumnRoles& columns, std::span<const Index> rows);

 private:
  void read_time(const Table& table, Index column, std::span<const Index> rows);
  void read_shared(const Table& table, const ColumnRoles& columns, std::span<const Index> rows);

  Data& data_;
  const ReadOptions& options_;
  std::vector<std::string> group_names_;
};

}  // namespace foldwise
