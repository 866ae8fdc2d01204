#include "data/assembly.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <foldwise/errors.hpp>

#include "data/column_kind.hpp"
#include "data/feature_choice.hpp"
#include "data/giveaways.hpp"
#include "data/matching.hpp"
#include "data/repeats.hpp"
#include "data/row_roles.hpp"
#include "data/target.hpp"
#include "data/usable_rows.hpp"
#include "options/messages.hpp"
#include "read/calendar_times.hpp"
#include "text/names.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// A table, with the roles of its columns and its usable rows. The main table is called `own`, and any other `test`.
struct Part {
  Table table;
  ColumnRoles columns;
  Indices rows;
};

/// The cells of one column of the main table. `feature` comes with its name and content; this fills in the rest.
Cells own_cells(const Part& own, Index column, const ReadOptions& options, Feature& feature, Remarks& remarks) {
  const TableColumn& about = own.table.columns[column];
  if (feature.content == Content::date)
    return Cells(read_calendar_times(own.table, column, options, feature.date_form));
  feature.categorical = own.columns.categorical[column] || !about.numeric();
  if (!feature.categorical) {
    require_numbers(own.table, column, "");
    feature.unit = about.unit;
    return about.cells;
  }
  Categories categories = categories_of(own.table, column, remarks);
  if (!own.columns.categorical[column]) warn_of_mixed_column(own.table, column, remarks);
  feature.levels = std::move(categories.levels);
  return Cells(std::move(categories.codes));
}

/// As own_cells, for a sparse column. Levels that do not occur are dropped, and the others keep their order.
FeatureStore::SparseFeature own_sparse_feature(const Table& table, Index column, Index place, Feature& feature) {
  const TableColumn& about = table.columns[column];
  FeatureStore::SparseFeature found{place, column, std::vector<double>(about.words.size())};
  feature.categorical = !about.numeric();
  if (!feature.categorical) require_numbers(table, column, "");
  for (std::size_t word = 0; word < about.words.size(); ++word) {
    if (about.word_counts[word] == 0) continue;
    found.codes[word] = static_cast<double>(feature.levels.size());
    feature.levels.push_back(about.words[word]);
  }
  return found;
}

Index gap_count(const Part& own, Index column, const Feature& feature, const Cells& cells) {
  if (own.table.columns[column].sparse) return own.table.columns[column].sparse_gaps_in(own.rows);
  const Index missing = own.table.columns[column].missing;
  if (missing == 0 && feature.content != Content::date) return 0;
  if (!feature.categorical && feature.content == Content::plain && std::ssize(own.rows) == own.table.rows)
    return missing;
  return std::ranges::count_if(own.rows, [&](Index row) { return std::isnan(cells[row]); });
}

/// Adds the features to the schema, and returns their cells.
FeatureStore::Columns own_features(const Part& own, const ReadOptions& options, std::vector<std::string>& texts,
                                   Data& data) {
  const Index count = std::ssize(own.columns.features);
  FeatureStore::Columns found{std::vector<Cells>(count), own.rows, own.table.sparse};
  data.schema.features.reserve(count);
  for (Index place = 0; place < count; ++place) {
    const Index column = own.columns.features[place];
    Feature& feature = data.schema.features.emplace_back(
        Feature{.name = own.table.names[column], .content = own.columns.content[column]});
    Cells& cells = found.features[place];
    if (own.table.columns[column].sparse) {
      found.sparse_features.push_back(own_sparse_feature(own.table, column, place, feature));
    } else if (feature.content == Content::text) {
      cells = text_cells(own.table.columns[column], texts);
    } else {
      cells = own_cells(own, column, options, feature, data.remarks);
    }
    const Index gaps = gap_count(own, column, feature, cells);
    feature.has_gaps = gaps > 0;
    data.missing_cells += gaps;
  }
  return found;
}

/// As own_features, for the side columns. Their cells are copied, since the features may take over the table's buffer.
FeatureStore::Columns own_sides(const Part& own, const Roles& roles, const ReadOptions& options, Data& data) {
  FeatureStore::Columns found{{}, own.rows};
  for (const Index column : own.columns.sides) {
    const Content content = own.columns.content[column] == Content::date ? Content::date : Content::plain;
    Side side{roles.sides[found.features.size()], {.name = own.table.names[column], .content = content}};
    Remarks told_already;
    const bool is_feature = std::ranges::count(own.columns.features, column) > 0;
    found.features.emplace_back(
        own_cells(own, column, options, side.column, is_feature ? told_already : data.remarks).values());
    data.schema.sides.push_back(std::move(side));
  }
  return found;
}

/// Finds the main table's roles in a test table, by column name. Only the group and the time may be absent.
ColumnRoles same_roles(const Table& table, const ColumnRoles& columns, const TableHeader& test) {
  const auto required = [&](Index column) {
    return column < 0 ? column : matching_columns(test, {table.names[column]})[0];
  };
  const auto optional = [&](Index column) { return column < 0 ? column : test.find(table.names[column]); };
  ColumnRoles same{required(columns.target), optional(columns.group), optional(columns.time), required(columns.weight)};
  same.categorical.resize(test.width());
  same.content.resize(test.width());
  const auto alike = [&](const Indices& known) {
    Indices found = matching_columns(test, gather<std::string>(table.names, known));
    for (std::size_t place = 0; place < known.size(); ++place) {
      const Index column = known[place];
      same.content[found[place]] = columns.content[column];
      same.categorical[found[place]] = columns.categorical[column] || !table.columns[column].numeric();
    }
    return found;
  };
  same.features = alike(columns.features);
  same.sides = alike(columns.sides);
  same.by = matching_columns(test, gather<std::string>(table.names, columns.by));
  return same;
}

/// Reports the doubts that arose in reading, but only for the columns that are used.
void remark_on_columns(const Table& table, const ColumnRoles& columns, Remarks& remarks) {
  Indices used = columns.features;
  used.push_back(columns.target);
  if (columns.weight >= 0) used.push_back(columns.weight);
  for (const Index column : columns.sides) {
    if (std::ranges::count(used, column) == 0) used.push_back(column);
  }
  for (const Index column : used) {
    const TableColumn& about = table.columns[column];
    if (columns.content[column] != Content::plain) continue;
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
        "keep them together, pass [group {1}].",
        table.names[column], as_argument(table.names[column])));
  }
}

/// Data::open_columns: the features that the user listed, or else every column without a role, in the table's order.
Indices open_columns(const ColumnRoles& columns, const Roles& roles) {
  if (!roles.features.empty()) return columns.features;
  Indices open;
  std::ranges::set_union(columns.features, columns.unassigned, std::back_inserter(open));
  return open;
}

std::vector<std::string> left_out_names(const Table& table, const ColumnRoles& columns) {
  std::vector<bool> is_used(table.width());
  for (const Indices& used :
       {columns.features,
        columns.sides,
        {columns.target, columns.group, columns.time, columns.weight, columns.fold, columns.row}}) {
    for (const Index column : used) {
      if (column >= 0) is_used[column] = true;
    }
  }
  std::vector<std::string> names;
  for (Index column = 0; column < table.width(); ++column) {
    if (!is_used[column]) names.push_back(table.names[column]);
  }
  return names;
}

/// Takes ownership of the source, so that a file's text is freed before the features are copied.
Part read_own(std::unique_ptr<TableSource> source, const Roles& roles, Data& data) {
  Part own{.columns = named_roles(source->header(), roles)};
  own.table = read_whole(*source, own.columns.request());
  data.form = source->form();
  data.form.target = own.columns.target;
  data.remarks = own.table.remarks;
  choose_features(own.table, roles, own.columns, data.remarks);
  remark_on_columns(own.table, own.columns, data.remarks);
  data.open_columns = open_columns(own.columns, roles);
  data.feature_columns = own.columns.features;
  data.left_out = left_out_names(own.table, own.columns);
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

/// Appends the test table's targets to `data`, and returns its features.
FeatureStore::Columns match_test(const Part& test, const ReadOptions& options, std::vector<std::string>& texts,
                                 Data& data) {
  const std::vector<double> targets = match_target(test.table, test.columns.target, test.rows, data.schema.classes);
  data.targets.insert(data.targets.end(), targets.begin(), targets.end());
  FeatureMatcher matcher(data.schema.features, options);
  FeatureStore::Columns features = matcher.match(test.table, test.columns.features, test.rows, texts);
  matcher.report(data.remarks);
  return features;
}

FeatureStore::Columns match_test_sides(const Part& test, const ReadOptions& options, std::vector<Side>& sides) {
  std::vector<Feature> columns = columns_of(sides);
  std::vector<std::string> no_texts;
  FeatureStore::Columns cells =
      FeatureMatcher(columns, options).match(test.table, test.columns.sides, test.rows, no_texts);
  for (std::size_t side = 0; side < sides.size(); ++side) sides[side].column = std::move(columns[side]);
  return cells;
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

  for (std::size_t place = 0; place < own.columns.by.size(); ++place) {
    std::vector<ColumnPart> parts{{own.table, own.columns.by[place], own.rows}};
    if (open_test) parts.push_back({test.table, test.columns.by[place], test.rows});
    data->slicings.push_back(slicing_of(parts, options));
  }
  if (!roles.sides.empty()) {
    std::vector<FeatureStore::Columns> sides{own_sides(own, roles, options, *data)};
    if (open_test) sides.push_back(match_test_sides(test, options, data->schema.sides));
    data->sides = FeatureStore(sides);
  }
  std::vector<std::string> texts;
  std::vector<FeatureStore::Columns> features;
  features.push_back(own_features(own, options, texts, *data));
  RowRoles row_roles(*data, options);
  row_roles.read_own(own.table, own.columns, own.rows);
  data->repeats = find_repeats(own.table, own.columns, own.rows, *data);
  data->left_out_giveaways = left_out_giveaways(own.table, own.rows, *data);
  if (open_test) features.push_back(match_test(test, options, texts, *data));
  // The store may overwrite the main table's cells, so they must not be read after this.
  data->features = FeatureStore(features).with_texts(std::move(texts));

  if (roles.group_duplicates) row_roles.join_duplicates();
  if (own.columns.fold >= 0) row_roles.require_whole_groups(own.table, own.columns, own.rows);
  if (open_test) row_roles.read_test(test.table, test.columns, test.rows);
  data->finish();
  return data;
}

}  // namespace foldwise
