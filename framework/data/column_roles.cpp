#include "data/column_roles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <foldwise/errors.hpp>

#include "data/column_kind.hpp"
#include "options/messages.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

Index target_column(const TableHeader& header, const Roles& roles) {
  if (!roles.target.empty()) return header.require(roles.target, compose("[target]"));
  if (header.default_target >= 0) return header.default_target;
  throw InvalidInput(compose(
      "which column of {} is to be predicted?\nPass [target] with {}.", header.source,
      header.named ? "one of " + listing(header.names, "or") : fmt::format("a number from 1 to {}", header.width())));
}

/// Of the `free` columns, those that look like inputs.
Indices likely_features(const Table& table, const Indices& free, const std::vector<bool>& categorical,
                        Remarks& remarks) {
  Indices features;
  Indices counters;
  std::vector<std::string> left_out;
  for (const Index column : free) {
    const TableColumn& about = table.columns[column];
    if (about.marks_groups) continue;
    const bool is_id = !categorical[column] && holds_ids(table, column);
    const bool is_input = about.numeric() || about.type == ColumnType::category;
    if (about.missing == table.rows) {
      left_out.push_back(about.name + " (empty)");
    } else if (categorical[column] || (is_input && !is_id)) {
      features.push_back(column);
    } else {
      left_out.push_back(fmt::format("{} ({})", about.name,
                                     is_id                            ? "id"
                                     : about.type == ColumnType::time ? "date"
                                                                      : "free text"));
      if (is_id && about.numeric()) counters.push_back(column);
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
        table.source, left_out.empty() ? "" : ", without " + listing(left_out, "and")));
  }
  return features;
}

}  // namespace

Indices listed_columns(const TableHeader& header, const std::vector<std::string>& entries, std::string_view option) {
  Indices columns;
  for (const std::string& entry : entries) {
    for (const std::string& name : header.find(entry) >= 0 ? std::vector{entry} : split_at(entry, ',')) {
      const Index column = header.require(std::string(trim(name)), option);
      if (std::find(columns.begin(), columns.end(), column) == columns.end()) columns.push_back(column);
    }
  }
  return columns;
}

ColumnRoles named_roles(const TableHeader& header, const Roles& roles) {
  ColumnRoles columns{.target = target_column(header, roles), .categorical = std::vector<bool>(header.width())};
  std::vector<std::string> role_of(header.width());
  role_of[columns.target] = compose("[target]");
  const auto assign = [&](const std::string& name, std::string_view option) -> Index {
    if (name.empty()) return -1;
    const Index column = header.require(name, option);
    if (column == columns.target)
      throw InvalidInput(fmt::format("{} names the target, {}. Choose another column.", option, in_quotes(name)));
    role_of[column] = option;
    return column;
  };
  columns.group = assign(roles.group, compose("[group]"));
  columns.time = assign(roles.time, compose("[time]"));
  columns.weight = assign(roles.weight, compose("[weight]"));
  columns.fold = assign(roles.fold, compose("[fold]"));
  columns.row = assign(roles.row, compose("[row]"));

  for (const Index column : listed_columns(header, roles.categorical, compose("[categorical]")))
    columns.categorical[column] = true;
  columns.features = listed_columns(header, roles.features, compose("[features]"));
  for (const Index column : columns.features) {
    if (role_of[column].empty()) continue;
    throw InvalidInput(compose("column {} cannot be both a feature and the {}. Take it out of [features].",
                               in_quotes(header.names[column]), role_of[column]));
  }
  for (const Index column : listed_columns(header, roles.drop, compose("[drop]"))) {
    if (column == columns.target) throw InvalidInput(compose("[drop] names the target. Take it out of that list."));
    role_of[column] = compose("[drop]");
    std::erase(columns.features, column);
  }
  for (Index column = 0; column < header.width() && roles.features.empty(); ++column) {
    if (role_of[column].empty()) columns.unassigned.push_back(column);
  }
  columns.predictions = listed_columns(header, roles.predictions, compose("[prediction]"));
  return columns;
}

void choose_features(const Table& table, ColumnRoles& columns, Remarks& remarks) {
  if (columns.features.empty())
    columns.features = likely_features(table, columns.unassigned, columns.categorical, remarks);
}

TableRequest ColumnRoles::request() const {
  TableRequest request;
  for (Index column = 0; column < std::ssize(categorical); ++column) {
    if (categorical[column] || column == target || column == group || column == time || column == fold ||
        column == row || std::find(predictions.begin(), predictions.end(), column) != predictions.end())
      request.written.push_back(column);
  }
  return request;
}

}  // namespace foldwise
