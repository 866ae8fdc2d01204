#include "data/assembly.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <foldwise/errors.hpp>
#include <mutex>

#include "data/casting.hpp"
#include "data/column_kind.hpp"
#include "data/matching.hpp"
#include "data/row_roles.hpp"
#include "data/target.hpp"
#include "options/messages.hpp"
#include "system/threads.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// Stray text is NaN too, and so is "none" among numbers that are declared categories; neither is a gap.
bool is_gap(const Table& table, const Casting& casting, Index row, Index column) {
  const TableColumn& about = table.columns[column];
  if (about.missing == 0 || !std::isnan(table.at(row, column))) return false;
  return (about.fault.empty() && !casting.categorical[column]) || !table.word(row, column);
}

/// Every row that goes is counted in a note.
Indices usable_rows(const Table& table, const Casting& casting, Missing missing, Remarks& remarks) {
  Indices rows = first_indices(table.rows);
  const auto drop = [&](std::string_view why, const auto& test) {
    if (const auto count = static_cast<Index>(std::erase_if(rows, test))) {
      remarks.notes.push_back(fmt::format("Left out {} of {} {}.", counted(count, "row"), table.file, why));
    }
    if (rows.empty()) throw InvalidInput(fmt::format("{} has only rows {}, so none is left to use.", table.file, why));
  };
  const auto first_gap = [&](Index row) {
    return std::find_if(casting.features.begin(), casting.features.end(),
                        [&](Index column) { return is_gap(table, casting, row, column); });
  };
  drop("with no target", [&](Index row) { return is_gap(table, casting, row, casting.target); });
  if (casting.weight >= 0) drop("with weight 0", [&](Index row) { return number_at(table, row, casting.weight) == 0; });
  if (missing == Missing::drop)
    drop("with a missing feature", [&](Index row) { return first_gap(row) != casting.features.end(); });
  for (const Index row : missing == Missing::error ? std::span(rows) : std::span<Index>()) {
    if (const auto gap = first_gap(row); gap != casting.features.end()) {
      throw InvalidInput(table.place(row, *gap) +
                         compose(": the value is missing.\nFill it in, or pass [missing impute] or [missing drop]."));
    }
  }
  return rows;
}

/// For each feature, its codes if it is categorical.
std::vector<std::vector<double>> describe_features(const Table& table, const Casting& casting, Data& data) {
  std::vector<std::vector<double>> codes;
  for (const Index column : casting.features) {
    const TableColumn& about = table.columns[column];
    Feature& feature =
        data.schema.features.emplace_back(Feature{about.name, casting.categorical[column] || !about.numeric});
    Categories categories;
    if (feature.categorical) {
      categories = categories_of(table, column, data.remarks);
      if (!casting.categorical[column]) warn_of_mixed_column(table, column, data.remarks);
    } else {
      require_numbers(table, column, "");
      feature.unit = about.unit;
    }
    feature.levels = std::move(categories.levels);
    codes.push_back(std::move(categories.codes));
  }
  return codes;
}

/// `values` may be the table's own cells. Rows then only move toward the front, so they must go in order.
void copy_features(const Table& table, const Casting& casting, const std::vector<std::vector<double>>& codes,
                   std::span<const Index> rows, double* values, Data& data) {
  const Index width = data.feature_count();
  Indices unsure;
  for (Index feature = 0; feature < width; ++feature) {
    if (!codes[feature].empty() || table.columns[casting.features[feature]].missing > 0) unsure.push_back(feature);
  }
  const Index block = values == table.cells.data() ? std::ssize(rows) : std::max<Index>(1, 100'000 / width);
  std::mutex mutex;
  parallel_blocks(std::ssize(rows), block, [&](Index first, Index end) {
    Indices gaps(width);
    std::vector<double> row(width);
    for (Index place = first; place < end; ++place) {
      const double* cells = &table.at(rows[place], 0);
      std::transform(casting.features.begin(), casting.features.end(), row.begin(),
                     [cells](Index column) { return cells[column]; });
      for (const Index feature : unsure) {
        if (!codes[feature].empty()) row[feature] = codes[feature][rows[place]];
        if (std::isnan(row[feature])) ++gaps[feature];
      }
      std::copy(row.begin(), row.end(), values + place * width);
    }
    const std::lock_guard lock(mutex);
    for (const Index feature : unsure) {
      data.missing_cells += gaps[feature];
      data.schema.features[feature].has_gaps |= gaps[feature] > 0;
    }
  });
}

/// The matrix takes over the table's memory if it fills most of it. The table's cells are gone afterwards.
double* move_features(Table& table, const Casting& casting, const std::vector<std::vector<double>>& codes,
                      std::span<const Index> rows, Data& data, Index test_rows) {
  const Index needed = (std::ssize(rows) + test_rows) * data.feature_count();
  const Index held = table.rows * table.width();
  const bool in_place = needed <= held && 4 * needed >= 3 * held;
  Buffer values = in_place ? Buffer() : Buffer(needed);
  double* start = in_place ? table.cells.data() : values.data();
  copy_features(table, casting, codes, rows, start, data);
  data.storage = std::make_shared<Buffer>(std::move(in_place ? table.cells : values));
  data.values = start;
  return start;
}

std::vector<std::string> names_of(const Table& table, const Indices& columns) {
  std::vector<std::string> names;
  for (const Index column : columns) names.push_back(table.columns[column].name);
  return names;
}

/// The same roles in a test file, by name. Only the groups and times may be absent.
Casting recast(const Table& table, const Casting& casting, const Table& test) {
  const auto required = [&](Index column) {
    return column < 0 ? column : matching_columns(test, {table.columns[column].name})[0];
  };
  const auto optional = [&](Index column) { return column < 0 ? column : test.find(table.columns[column].name); };
  Casting same{required(casting.target), optional(casting.group), optional(casting.time), required(casting.weight)};
  same.categorical.resize(test.width());
  same.features = matching_columns(test, names_of(table, casting.features));
  for (std::size_t feature = 0; feature < same.features.size(); ++feature) {
    same.categorical[same.features[feature]] =
        casting.categorical[casting.features[feature]] || !table.columns[casting.features[feature]].numeric;
  }
  return same;
}

}  // namespace

Precedent precedent_of(const Table& table, const Roles& roles) {
  Precedent form = table.form;
  if (!roles.target.empty()) form.target = table.require(roles.target, compose("[target]"));
  return form;
}

std::shared_ptr<const Data> assemble(Table table, const Table* test, const Roles& roles, const ReadOptions& options) {
  auto data = std::make_shared<Data>();
  Remarks& remarks = data->remarks = table.remarks;
  const Casting casting = cast_columns(table, roles, remarks);
  const Indices rows = usable_rows(table, casting, roles.missing, remarks);
  const Casting test_casting = test != nullptr ? recast(table, casting, *test) : Casting{};
  if (test != nullptr) remarks.append(test->remarks);
  const Indices test_rows = test != nullptr ? usable_rows(*test, test_casting, roles.missing, remarks) : Indices{};

  Roles target_roles = roles;
  if (roles.task == TaskKind::detect && casting.categorical[casting.target])
    target_roles.task = TaskKind::classification;
  Target target = read_target(table, casting.target, rows, target_roles, remarks);
  data->schema = {
      {}, table.columns[casting.target].name, std::move(target.classes), precedent_of(table, roles), options.na};
  data->targets = std::move(target.values);
  data->own_rows = std::ssize(rows);

  const std::vector<std::vector<double>> codes = describe_features(table, casting, *data);
  RowRoles row_roles(*data, options.date_order);
  row_roles.read_own(table, casting, rows);
  double* values = move_features(table, casting, codes, rows, *data, std::ssize(test_rows));
  if (roles.group_duplicates) row_roles.join_duplicates();
  if (casting.fold >= 0) row_roles.require_folds_honour_roles(table, casting, rows);

  if (test != nullptr) {
    const std::vector<double> targets = match_target(*test, test_casting.target, test_rows, data->schema.classes);
    data->targets.insert(data->targets.end(), targets.begin(), targets.end());
    FeatureMatcher matcher(data->schema.features);
    matcher.match(*test, test_rows, values + data->own_rows * data->feature_count());
    matcher.report(remarks);
    row_roles.read_test(*test, test_casting, test_rows);
  }
  data->finish();
  return data;
}

}  // namespace foldwise
