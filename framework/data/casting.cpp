#include "data/casting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <foldwise/errors.hpp>

#include "data/column_kind.hpp"
#include "options/messages.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

Index target_column(const Table& table, const Roles& roles) {
  if (!roles.target.empty()) return table.require(roles.target, compose("[target]"));
  if (table.form.target >= 0) return table.form.target;
  throw InvalidInput(compose("which column of {} is to be predicted?\nPass [target] with {}.", table.file,
                             table.form.header ? "one of " + listing(table.form.names, "or")
                                               : fmt::format("a number from 1 to {}", table.width())));
}

/// Of the `free` columns, those that look like inputs.
Indices likely_features(const Table& table, const Indices& free, const std::vector<bool>& categorical,
                        Remarks& remarks) {
  Indices features;
  Indices counters;
  std::vector<std::string> left_out;
  for (const Index column : free) {
    const TableColumn& about = table.columns[column];
    const ColumnKind kind = categorical[column] ? ColumnKind::categorical : kind_of(table, column);
    if (about.missing == table.rows) {
      left_out.push_back(about.name + " (empty)");
    } else if (kind == ColumnKind::numeric || kind == ColumnKind::categorical) {
      features.push_back(column);
    } else {
      left_out.push_back(fmt::format("{} ({})", about.name, kind == ColumnKind::text ? "free text" : kind_name(kind)));
      if (kind == ColumnKind::id && about.numeric) counters.push_back(column);
      warn_of_mixed_column(table, column, remarks);
    }
  }
  if (features.empty() && !counters.empty()) {
    features.push_back(counters.back());
    std::erase(left_out, table.columns[counters.back()].name + " (id)");
  }
  if (!left_out.empty())
    remarks.notes.push_back(compose("Left out {}. To use one, name it in [features].", listing(left_out, "and")));
  if (features.empty()) {
    throw InvalidInput(compose(
        "{} has no column left to predict from{}.\nCheck [drop] and [delimiter], or name columns in [features].",
        table.file, left_out.empty() ? "" : ", without " + listing(left_out, "and")));
  }
  return features;
}

}  // namespace

Indices listed_columns(const Table& table, const std::vector<std::string>& entries, std::string_view option) {
  Indices columns;
  for (const std::string& entry : entries) {
    for (const std::string& name : table.find(entry) >= 0 ? std::vector{entry} : split_at(entry, ',')) {
      const Index column = table.require(std::string(trim(name)), option);
      if (std::find(columns.begin(), columns.end(), column) == columns.end()) columns.push_back(column);
    }
  }
  return columns;
}

Casting cast_columns(const Table& table, const Roles& roles, Remarks& remarks) {
  Casting casting{.target = target_column(table, roles), .categorical = std::vector<bool>(table.width())};
  std::vector<std::string_view> role_of(table.width());
  role_of[casting.target] = compose("[target]");
  const auto assign = [&](const std::string& name, std::string_view option) -> Index {
    if (name.empty()) return -1;
    const Index column = table.require(name, option);
    if (column == casting.target)
      throw InvalidInput(fmt::format("{} names the target, {}. Choose another column.", option, in_quotes(name)));
    role_of[column] = option;
    return column;
  };
  casting.group = assign(roles.group, compose("[group]"));
  casting.time = assign(roles.time, compose("[time]"));
  casting.weight = assign(roles.weight, compose("[weight]"));
  casting.fold = assign(roles.fold, compose("[fold]"));

  for (const Index column : listed_columns(table, roles.categorical, compose("[categorical]")))
    casting.categorical[column] = true;
  casting.features = listed_columns(table, roles.features, compose("[features]"));
  for (const Index column : casting.features) {
    if (role_of[column].empty()) continue;
    throw InvalidInput(compose("column {} cannot be both a feature and the {}. Take it out of [features].",
                               in_quotes(table.columns[column].name), role_of[column]));
  }
  for (const Index column : listed_columns(table, roles.drop, compose("[drop]"))) {
    if (column == casting.target) throw InvalidInput(compose("[drop] names the target. Take it out of that list."));
    role_of[column] = compose("[drop]");
    std::erase(casting.features, column);
  }
  if (casting.features.empty()) {
    Indices free;
    for (Index column = 0; column < table.width() && roles.features.empty(); ++column) {
      if (role_of[column].empty()) free.push_back(column);
    }
    casting.features = likely_features(table, free, casting.categorical, remarks);
  }
  return casting;
}

}  // namespace foldwise
