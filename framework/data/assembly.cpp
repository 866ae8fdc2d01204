#include "data/assembly.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <foldwise/errors.hpp>

#include "data/column_kind.hpp"
#include "data/column_roles.hpp"
#include "data/matching.hpp"
#include "data/repeats.hpp"
#include "data/row_roles.hpp"
#include "data/target.hpp"
#include "options/messages.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// Stray text is NaN too, and so is "none" among numbers that are declared categories; neither is a gap.
bool is_gap(const Table& table, const ColumnRoles& columns, Index row, Index column) {
  const TableColumn& about = table.columns[column];
  if (about.missing == 0 || !std::isnan(about.cells[row])) return false;
  if (about.fault.empty() && !columns.categorical[column]) return true;
  // A column with a fault has its written cells only if it may be levels. Otherwise it is about to be refused.
  return !about.numeric() || (!about.written.empty() && about.written.is_missing(row));
}

/// Every row that goes is counted in a note.
Indices usable_rows(const Table& table, const ColumnRoles& columns, Missing missing, Remarks& remarks) {
  Indices rows = first_indices(table.rows);
  const auto drop = [&](std::string_view why, const auto& test) {
    if (const auto count = static_cast<Index>(std::erase_if(rows, test))) {
      remarks.notes.push_back(fmt::format("Left out {} of {} {}.", counted(count, "row"), table.source, why));
    }
    if (rows.empty())
      throw InvalidInput(fmt::format("{} has only rows {}, so none is left to use.", table.source, why));
  };
  const auto first_gap = [&](Index row) {
    return std::find_if(columns.features.begin(), columns.features.end(),
                        [&](Index column) { return is_gap(table, columns, row, column); });
  };
  drop("with no target", [&](Index row) { return is_gap(table, columns, row, columns.target); });
  if (columns.weight >= 0) drop("with weight 0", [&](Index row) { return number_at(table, row, columns.weight) == 0; });
  if (missing == Missing::drop)
    drop("with a missing feature", [&](Index row) { return first_gap(row) != columns.features.end(); });
  for (const Index row : missing == Missing::error ? std::span(rows) : std::span<Index>()) {
    if (const auto gap = first_gap(row); gap != columns.features.end()) {
      throw InvalidInput(table.place(row, *gap) +
                         compose(": the value is missing.\nFill it in, or pass [missing impute] or [missing drop]."));
    }
  }
  return rows;
}

/// Adds the features to the schema, and returns their cells.
FeatureStore::Columns own_features(const Table& table, const ColumnRoles& columns, std::span<const Index> rows,
                                   Data& data) {
  FeatureStore::Columns own{{}, rows};
  for (const Index column : columns.features) {
    const TableColumn& about = table.columns[column];
    Feature& feature =
        data.schema.features.emplace_back(Feature{about.name, columns.categorical[column] || !about.numeric()});
    Cells& cells = own.features.emplace_back(about.cells);
    if (feature.categorical) {
      Categories categories = categories_of(table, column, data.remarks);
      if (!columns.categorical[column]) warn_of_mixed_column(table, column, data.remarks);
      feature.levels = std::move(categories.levels);
      cells = Cells(std::move(categories.codes));
    } else {
      require_numbers(table, column, "");
      feature.unit = about.unit;
    }
    if (about.missing == 0) continue;
    const auto is_missing = [&](Index row) { return std::isnan(cells[row]); };
    const bool as_read = !feature.categorical && std::ssize(rows) == table.rows;
    const Index gaps = as_read ? about.missing : std::count_if(rows.begin(), rows.end(), is_missing);
    feature.has_gaps = gaps > 0;
    data.missing_cells += gaps;
  }
  return own;
}

/// The same roles in a test table, by name. Only the groups and times may be absent.
ColumnRoles same_roles(const Table& table, const ColumnRoles& columns, const TableHeader& test) {
  const auto required = [&](Index column) {
    return column < 0 ? column : matching_columns(test, {table.names[column]})[0];
  };
  const auto optional = [&](Index column) { return column < 0 ? column : test.find(table.names[column]); };
  ColumnRoles same{required(columns.target), optional(columns.group), optional(columns.time), required(columns.weight)};
  same.categorical.resize(test.width());
  same.features = matching_columns(test, gather<std::string>(table.names, columns.features));
  for (std::size_t feature = 0; feature < same.features.size(); ++feature) {
    const Index column = columns.features[feature];
    same.categorical[same.features[feature]] = columns.categorical[column] || !table.columns[column].numeric();
  }
  return same;
}

/// Tells of what was a close call in reading the columns that are used.
void remark_on_columns(const Table& table, const ColumnRoles& columns, Remarks& remarks) {
  Indices used = columns.features;
  used.push_back(columns.target);
  if (columns.weight >= 0) used.push_back(columns.weight);
  for (const Index column : used) {
    const TableColumn& about = table.columns[column];
    if (!about.doubt.empty() && !columns.categorical[column]) remarks.warnings.push_back(about.doubt);
    if (about.has_quoted_gaps && (!about.numeric() || columns.categorical[column])) {
      remarks.notes.push_back(
          compose("Column {} has a word such as \"NA\" in quotes, which makes it a value. If it means missing, pass it "
                  "to [na].",
                  in_quotes(about.name)));
    }
  }
  for (Index column = 0; column < table.width(); ++column) {
    if (!table.columns[column].marks_groups || column == columns.group || column == columns.fold) continue;
    remarks.warnings.push_back(compose(
        "{0} is not used, so rows that share one can fall on both sides of a split, and errors can look too small. To "
        "keep them together, pass [group {0}].",
        table.names[column]));
  }
}

/// A table, with the roles of its columns and the rows that can be used.
struct Part {
  Table table;
  ColumnRoles columns;
  Indices rows;
};

/// Takes the source, so that a file's text is gone before the features are copied.
Part read_own(std::unique_ptr<TableSource> source, const Roles& roles, Data& data) {
  Part own{.columns = named_roles(source->header(), roles)};
  own.table = read_whole(*source, own.columns.request());
  data.form = source->form();
  data.form.target = own.columns.target;
  data.remarks = own.table.remarks;
  choose_features(own.table, own.columns, data.remarks);
  remark_on_columns(own.table, own.columns, data.remarks);
  own.rows = usable_rows(own.table, own.columns, roles.missing, data.remarks);
  return own;
}

Part read_test(std::unique_ptr<TableSource> source, const Part& own, Missing missing, Remarks& remarks) {
  Part test{.columns = same_roles(own.table, own.columns, source->header())};
  test.table = read_whole(*source, test.columns.request());
  remarks.append(test.table.remarks);
  test.rows = usable_rows(test.table, test.columns, missing, remarks);
  return test;
}

/// Appends its targets, and returns its features.
FeatureStore::Columns match_test(const Part& test, Data& data) {
  const std::vector<double> targets = match_target(test.table, test.columns.target, test.rows, data.schema.classes);
  data.targets.insert(data.targets.end(), targets.begin(), targets.end());
  FeatureMatcher matcher(data.schema.features);
  FeatureStore::Columns features = matcher.match(test.table, test.rows);
  matcher.report(data.remarks);
  return features;
}

}  // namespace

std::shared_ptr<const Data> assemble(std::unique_ptr<TableSource> source, const Roles& roles,
                                     const ReadOptions& options, const TestSourceOpener& open_test) {
  auto data = std::make_shared<Data>();
  const Part own = read_own(std::move(source), roles, *data);
  const Part test = open_test ? read_test(open_test(data->form), own, roles.missing, data->remarks) : Part{};

  Target target = read_target(own.table, own.columns, own.rows, roles, data->remarks);
  data->schema = {.target = own.table.names[own.columns.target], .classes = std::move(target.classes)};
  data->targets = std::move(target.values);
  data->own_rows = std::ssize(own.rows);

  std::vector<FeatureStore::Columns> features{own_features(own.table, own.columns, own.rows, *data)};
  RowRoles row_roles(*data, options);
  row_roles.read_own(own.table, own.columns, own.rows);
  data->repeats = find_repeats(own.table, own.columns, own.rows, *data);
  if (open_test) features.push_back(match_test(test, *data));
  // This uses up the cells of the own table.
  data->features = FeatureStore(features);

  if (roles.group_duplicates) row_roles.join_duplicates();
  if (own.columns.fold >= 0) row_roles.require_whole_groups(own.table, own.columns, own.rows);
  if (open_test) row_roles.read_test(test.table, test.columns, test.rows);
  data->finish();
  return data;
}

}  // namespace foldwise
