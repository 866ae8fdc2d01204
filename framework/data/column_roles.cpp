#include "data/column_roles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <foldwise/errors.hpp>
#include <unordered_map>
#include <unordered_set>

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

/// The option or parameter that named `entry`, for a message.
std::string origin_of(const Roles& roles, const std::string& entry, const std::string& otherwise) {
  const auto found = roles.named_by.find(entry);
  return found != roles.named_by.end() ? found->second : otherwise;
}

/// Marks the columns of Roles::text or Roles::dates. `role_of` holds the option that gave each column its role, or is
/// empty for a column without one.
void mark_content(const TableHeader& header, const Roles& roles, Content content,
                  const std::vector<std::string>& role_of, ColumnRoles& columns) {
  const bool is_text = content == Content::text;
  for (const std::string& entry : is_text ? roles.text : roles.dates) {
    const std::string origin = origin_of(roles, entry, is_text ? compose("[text]") : compose("[dates]"));
    for (const Index column : listed_columns(header, {entry}, origin)) {
      if (columns.content[column] == content) continue;
      const bool may_share = !is_text && column == columns.time;
      const std::string rival = columns.categorical[column]                 ? compose("[categorical]")
                                : columns.content[column] != Content::plain ? compose("[text]")
                                : may_share                                 ? ""
                                                                            : role_of[column];
      if (!rival.empty()) {
        throw InvalidInput(fmt::format("{} and {} both name column {}. Take it out of one of them.", origin, rival,
                                       in_quotes(header.names[column])));
      }
      columns.content[column] = content;
      if (roles.named_by.contains(entry)) columns.named_by_steps.push_back(column);
    }
  }
}

Indices side_columns(const TableHeader& header, const Roles& roles, Index target) {
  Indices sides;
  for (const std::string& entry : roles.sides) {
    const std::string origin = origin_of(roles, entry, "a side column");
    if (sides.emplace_back(header.require(entry, origin)) == target)
      throw InvalidInput(fmt::format("{} names the target, {}. Choose another column.", origin, in_quotes(entry)));
  }
  return sides;
}

}  // namespace

Indices listed_columns(const TableHeader& header, const std::vector<std::string>& entries, std::string_view option) {
  Indices columns;
  std::unordered_set<Index> listed;
  const auto add = [&](Index column) {
    if (listed.insert(column).second) columns.push_back(column);
  };
  // TableHeader::find is a linear search, which would be too slow for a program that lists 100,000 columns.
  std::unordered_map<std::string_view, Index> exact;
  for (Index column = 0; column < header.width() && entries.size() > 10; ++column)
    exact.emplace(header.names[column], column);
  for (const std::string& entry : entries) {
    if (const auto found = exact.find(entry); found != exact.end()) {
      add(found->second);
      continue;
    }
    for (const std::string& name : header.find(entry) >= 0 ? std::vector{entry} : split_at(entry, ','))
      add(header.require(std::string(trim(name)), option));
  }
  return columns;
}

ColumnRoles named_roles(const TableHeader& header, const Roles& roles) {
  ColumnRoles columns{.target = target_column(header, roles),
                      .categorical = std::vector<bool>(header.width()),
                      .content = std::vector<Content>(header.width())};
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
  mark_content(header, roles, Content::text, role_of, columns);
  mark_content(header, roles, Content::date, role_of, columns);
  columns.features = listed_columns(header, roles.features, compose("[features]"));
  for (const Index column : columns.features) {
    if (role_of[column].empty() || columns.content[column] == Content::date) continue;
    throw InvalidInput(compose("column {} cannot be both a feature and the {}. Take it out of [features]{}.",
                               in_quotes(header.names[column]), role_of[column],
                               column == columns.time ? compose("; to use its dates, name it in [dates]") : ""));
  }
  for (const Index column : listed_columns(header, roles.drop, compose("[drop]"))) {
    if (column == columns.target) throw InvalidInput(compose("[drop] names the target. Take it out of that list."));
    role_of[column] = compose("[drop]");
    std::erase(columns.features, column);
    columns.content[column] = Content::plain;
  }
  if (columns.features.empty() && !roles.features.empty())
    throw InvalidInput(compose("[drop] names every column of [features]. Leave one to predict from."));
  columns.sides = side_columns(header, roles, columns.target);
  for (const Index column : columns.sides) role_of[column] = "a side column";
  for (Index column = 0; column < header.width(); ++column) {
    if (role_of[column].empty()) columns.unassigned.push_back(column);
  }
  columns.predictions = listed_columns(header, roles.predictions, compose("[prediction]"));
  columns.by = listed_columns(header, roles.by, compose("[by]"));
  return columns;
}

TableRequest ColumnRoles::request() const {
  TableRequest request{.dense = predictions};
  request.dense.insert(request.dense.end(), by.begin(), by.end());
  for (const Index column : {target, group, time, fold, row}) {
    if (column >= 0) request.dense.push_back(column);
  }
  for (Index column = 0; column < std::ssize(content); ++column) {
    if (wants_words(column) || std::ranges::count(request.dense, column) > 0) request.written.push_back(column);
  }
  if (weight >= 0) request.dense.push_back(weight);
  request.dense.insert(request.dense.end(), sides.begin(), sides.end());
  for (const Index column : request.written) {
    if (content[column] != Content::plain) request.dense.push_back(column);
  }
  return request;
}

}  // namespace foldwise
