#include "data/row_roles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <foldwise/errors.hpp>

#include "data/matching.hpp"
#include "options/messages.hpp"
#include "read/times.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// Appends the `values` at `rows` to `to`. Throws InvalidInput for a NaN.
template <class T>
void append_present(const Table& table, Index column, std::span<const double> values, std::span<const Index> rows,
                    std::vector<T>& to) {
  for (const Index row : rows) {
    if (std::isnan(values[row])) {
      throw InvalidInput(
          table.place(row, column) +
          ": the value is missing, but every row needs one in this role.\nFill it in, or remove the row.");
    }
    to.push_back(static_cast<T>(values[row]));
  }
}

}  // namespace

void RowRoles::read_time(const Table& table, Index column, std::span<const Index> rows) {
  const bool own = data_.times.empty();
  const Times times = read_times(table, column, options_, date_order_);
  append_present(table, column, times.values, rows, data_.times);
  if (!own) return;
  date_order_ = times.proven_order;
  const auto [first, last] = std::ranges::minmax(data_.times);
  data_.times_are_dates = times.are_dates;
  data_.first_time = times.text(first);
  data_.last_time = times.text(last);
}

void RowRoles::read_shared(const Table& table, const ColumnRoles& columns, std::span<const Index> rows) {
  for (const Index row : rows) data_.row_numbers.push_back(row + 1);
  if (columns.time >= 0) read_time(table, columns.time, rows);
  if (columns.weight < 0) return;
  require_numbers(table, columns.weight, "weights must be");
  for (const Index row : rows) {
    const double weight = data_.weights.emplace_back(number_at(table, row, columns.weight));
    if (!(weight > 0)) {
      throw InvalidInput(fmt::format("{}: the weight is {}.\nGive every row a weight of 0 or more.",
                                     table.place(row, columns.weight), std::isnan(weight) ? "missing" : "negative"));
    }
  }
}

void RowRoles::read_own(const Table& table, const ColumnRoles& columns, std::span<const Index> rows) {
  read_shared(table, columns, rows);
  if (columns.group >= 0) {
    Categories groups = categories_of(table, columns.group, data_.remarks);
    append_present(table, columns.group, groups.codes, rows, data_.groups);
    group_names_ = std::move(groups.levels);
  }
  if (columns.fold >= 0) {
    const Categories folds = categories_of(table, columns.fold, data_.remarks);
    append_present(table, columns.fold, folds.codes, rows, data_.folds);
    // In scikit-learn's PredefinedSplit, -1 marks the rows that are never tested.
    if (columns.predictions.empty() && LevelFinder(folds.levels).find("-1") >= 0) {
      data_.remarks.warnings.push_back(compose(
          "The fold -1 is tested like any other, by models that train on the other folds. If its rows are only for "
          "training, give the other rows to [test] in place of [fold]."));
    }
  }
  if (columns.row < 0) return;
  Categories ids = categories_of(table, columns.row, data_.remarks);
  append_present(table, columns.row, ids.codes, rows, data_.row_ids);
  data_.row_names = std::move(ids.levels);
}

/// By union-find.
void RowRoles::join_duplicates() {
  if (data_.groups.empty()) data_.groups = first_indices(data_.own_rows);
  Indices parent = first_indices(*std::max_element(data_.groups.begin(), data_.groups.end()) + 1);
  const auto root = [&](Index group) {
    while (parent[group] != group) group = parent[group] = parent[parent[group]];
    return group;
  };
  const Indices hashes = data_.features.row_hashes(data_.own_rows);
  std::unordered_map<Index, Index> group_of;
  for (Index row = 0; row < data_.own_rows; ++row) {
    const Index twin = root(group_of.emplace(hashes[row], data_.groups[row]).first->second);
    parent[root(data_.groups[row])] = twin;
  }
  for (Index& group : data_.groups) group = root(group);
}

void RowRoles::require_whole_groups(const Table& table, const ColumnRoles& columns, std::span<const Index> rows) const {
  // A column of row ids means repeated cross-validation, in which a group is in several folds.
  if (columns.row >= 0) return;
  std::unordered_map<Index, Index> fold_of;
  for (std::size_t place = 0; place < data_.groups.size(); ++place) {
    if (fold_of.emplace(data_.groups[place], data_.folds[place]).first->second == data_.folds[place]) continue;
    throw InvalidInput(table.place(rows[place], columns.fold) +
                       compose(": an earlier row of this row's group is in another fold.\nPut each group in one fold, "
                               "or leave out [fold]."));
  }
}

void RowRoles::read_test(const Table& table, const ColumnRoles& columns, std::span<const Index> rows) {
  const double latest = data_.times.empty() ? 0 : *std::max_element(data_.times.begin(), data_.times.end());
  read_shared(table, columns, rows);
  if (!data_.times.empty()) {
    data_.times.resize(data_.row_count(), latest + 1);
    if (*std::min_element(data_.times.begin() + data_.own_rows, data_.times.end()) < latest) {
      data_.remarks.warnings.emplace_back(
          "Some test rows are earlier than some training rows, so the models have seen the future.");
    }
  }
  if (data_.groups.empty()) return;

  LevelFinder finder(group_names_);
  const Index first_new = std::max(std::ssize(group_names_), data_.own_rows);
  Index shared = 0;
  for (const Index row : rows) {
    const std::optional<std::string> name = columns.group >= 0 ? table.columns[columns.group].word(row) : std::nullopt;
    const Index known = name ? finder.find(*name) : -1;
    data_.groups.push_back(known >= 0 ? known : first_new + row);
    if (name && known < 0) finder.add(*name, first_new + row);
    if (known >= 0 && known < first_new) ++shared;
  }
  if (shared > 0) {
    data_.remarks.warnings.push_back(fmt::format(
        "The test file has {} from groups that are also trained on, so its error is optimistic for new groups.",
        counted(shared, "row")));
  }
}

}  // namespace foldwise
