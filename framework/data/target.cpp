#include "data/target.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <foldwise/errors.hpp>
#include <set>

#include "data/categories.hpp"
#include "data/column_kind.hpp"
#include "data/matching.hpp"
#include "options/messages.hpp"
#include "read/cells.hpp"
#include "read/limits.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

constexpr std::size_t few_values = 20;

std::vector<double> numbers_of(const Table& table, Index column, std::span<const Index> rows) {
  require_numbers(table, column, "regression needs a numeric target");
  std::vector<double> values;
  for (const Index row : rows) values.push_back(number_at(table, row, column));
  return values;
}

/// The distinct values, but at most `few_values` + 1 of them.
std::set<double> first_distinct(std::span<const double> values) {
  std::set<double> distinct;
  for (auto value = values.begin(); value != values.end() && distinct.size() <= few_values; ++value)
    distinct.insert(*value);
  return distinct;
}

bool affirms(const std::string& label) {
  static constexpr std::array<std::string_view, 10> words{"true", "t", "yes",     "y",       "positive",
                                                          "pos",  "+", "present", "success", "tested_positive"};
  return parse_number(label) == 1.0 || std::find(words.begin(), words.end(), folded_case(label)) != words.end();
}

/// The class that the user named, else the one that reads as "yes", else the rarer one.
Index positive_class(const Target& target, const std::string& given) {
  if (!given.empty()) {
    const Index found = LevelFinder(target.classes).find(given);
    if (found < 0) throw InvalidInput(compose("[positive]: ") + unknown_name("class", given, target.classes));
    return found;
  }
  if (affirms(target.classes[0]) != affirms(target.classes[1])) return affirms(target.classes[0]) ? 0 : 1;
  return 2 * std::count(target.values.begin(), target.values.end(), 0.0) < std::ssize(target.values) ? 0 : 1;
}

/// Only the levels that occur in `rows` are classes.
Target classes_of(const Table& table, Index column, std::span<const Index> rows, Remarks& remarks) {
  const Categories all = categories_of(table, column, remarks);
  Target target{{}, gather<double>(all.codes, rows)};
  std::vector<double> class_of(all.levels.size(), undefined);
  for (const double level : target.values) class_of[static_cast<Index>(level)] = 0;
  for (std::size_t level = 0; level < class_of.size(); ++level) {
    if (std::isnan(class_of[level])) continue;
    class_of[level] = static_cast<double>(target.classes.size());
    target.classes.push_back(all.levels[level]);
  }
  for (double& value : target.values) value = class_of[static_cast<Index>(value)];
  return target;
}

/// For `assess`: adds the classes that a column of predictions has but no target does. A column with fractions holds no
/// labels, and is left for `assess` to refuse.
void add_predicted_classes(const Table& table, Index column, Target& target, Remarks& remarks) {
  std::vector<std::string> words = categories_of(table, column, remarks).levels;
  const auto is_fraction = [](const std::string& word) { return std::fmod(std::abs(read_cell(word).value), 1) > 0; };
  std::erase_if(words,
                [finder = LevelFinder(target.classes)](const std::string& word) { return finder.find(word) >= 0; });
  if (words.empty() || std::any_of(words.begin(), words.end(), is_fraction)) return;
  if (words.size() >= target.classes.size() && target.classes.size() > 1) return;  // Probably another coding.
  target.classes.insert(target.classes.end(), words.begin(), words.end());
  remarks.warnings.push_back(fmt::format("Column {} predicts {}, which no row has as its target.",
                                         in_quotes(table.columns[column].name), listing(words, "and")));
}

void require_usable_classes(const Table& table, Index column, const Target& target) {
  const std::string about = fmt::format("{}: the target {}", table.source, in_quotes(table.columns[column].name));
  const Index count = std::ssize(target.classes);
  if (const Index empty = table.columns[column].missing; count == 1 && empty > 0) {
    throw InvalidInput(
        compose("{} has only one class, {}, and is missing in {}.\nIf an empty cell means the other class, fill those "
                "cells in. "
                "Otherwise choose another [target].",
                about, in_quotes(target.classes[0]), counted(empty, "row")));
  }
  if (count == 1) {
    throw InvalidInput(compose(
        "{} has only one class, {}, so there is nothing to learn.\nAdd rows of another, or choose another [target].",
        about, in_quotes(target.classes[0])));
  }
  if (count <= limits::classes && (count <= static_cast<Index>(few_values) || 2 * count <= std::ssize(target.values)))
    return;
  if (2 * table.columns[column].numbers > table.rows && !table.columns[column].numeric()) {
    require_numbers(table, column, "most of the target's values are");
  }
  throw InvalidInput(
      compose("{} has {} in {}; the limit is {}, and half the rows.\nChoose another [target], or merge classes.", about,
              counted(count, "class"), counted(std::ssize(target.values), "row"), counted(limits::classes, "class")));
}

}  // namespace

Target read_target(const Table& table, const ColumnRoles& columns, std::span<const Index> rows, const Roles& roles,
                   Remarks& remarks) {
  const Index column = columns.target;
  const TaskKind task =
      roles.task == TaskKind::detect && columns.categorical[column] ? TaskKind::classification : roles.task;
  const std::string& positive = roles.positive;
  const TableColumn& about = table.columns[column];
  Target target;
  bool classes = task == TaskKind::classification || (task == TaskKind::detect && !about.numeric());
  if (!classes) {
    target.values = numbers_of(table, column, rows);
    const std::set<double> distinct = first_distinct(target.values);
    classes = task == TaskKind::detect && distinct.size() <= 2;
    if (task == TaskKind::detect && !classes && distinct.size() <= few_values &&
        std::all_of(distinct.begin(), distinct.end(), [](double value) { return value == std::floor(value); })) {
      remarks.warnings.push_back(
          compose("The target {} has only {} whole values, and is taken as a number. If they are classes, pass [task "
                  "classification].",
                  in_quotes(about.name), distinct.size()));
    }
  }
  if (classes) {
    target = classes_of(table, column, rows, remarks);
    for (const Index predicted : columns.predictions) add_predicted_classes(table, predicted, target, remarks);
    require_usable_classes(table, column, target);
    warn_of_mixed_column(table, column, remarks);
  }
  if (target.classes.size() != 2 && !positive.empty()) {
    throw InvalidInput(compose("[positive] needs exactly two classes, but the target {} has {}. Leave it out.",
                               in_quotes(about.name), classes ? std::to_string(target.classes.size()) : "numbers"));
  }
  if (target.classes.size() == 2 && positive_class(target, positive) == 0) {
    std::swap(target.classes[0], target.classes[1]);
    for (double& value : target.values) value = 1 - value;
  }
  return target;
}

std::vector<double> match_target(const Table& table, Index column, std::span<const Index> rows,
                                 const std::vector<std::string>& classes) {
  if (classes.empty()) return numbers_of(table, column, rows);
  const LevelFinder finder(classes);
  std::vector<double> values;
  for (const Index row : rows) {
    const std::string word = table.columns[column].word(row).value_or("");
    const Index label = finder.find(word);
    if (label < 0) {
      throw InvalidInput(
          fmt::format("{}: the class {} is not one of the training data's, {}.\nCorrect it, or remove the row.",
                      table.place(row, column), in_quotes(word), listing(classes, "and")));
    }
    values.push_back(static_cast<double>(label));
  }
  return values;
}

}  // namespace foldwise
