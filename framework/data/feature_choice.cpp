#include "data/feature_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <foldwise/errors.hpp>
#include <map>

#include "data/column_kind.hpp"
#include "data/column_names.hpp"
#include "options/messages.hpp"
#include "text/names.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

bool is_listed(const Indices& columns, Index column) { return std::ranges::find(columns, column) != columns.end(); }

/// What a column holds if the user says no more than that it is a feature.
Content natural_content(const Table& table, const ColumnRoles& columns, Index column) {
  if (columns.wants_words(column)) return columns.content[column];
  const TableColumn& about = table.columns[column];
  return about.type == ColumnType::time ? Content::date : holds_prose(about) ? Content::text : Content::plain;
}

/// A step on text that names a column of numbers is probably a mistake, so the option `text` must confirm it.
void require_words_for_steps(const Table& table, const ColumnRoles& columns) {
  for (const Index column : columns.named_by_steps) {
    const TableColumn& about = table.columns[column];
    if (columns.content[column] != Content::text || !about.numeric() || about.numbers == 0) continue;
    throw InvalidInput(
        compose("on= gives column {} to a step on text, but it holds numbers.\nName another column, or pass [text {}] "
                "to read them as text.",
                in_quotes(about.name), as_argument(about.name)));
  }
}

/// Gives a step without on= every free column of that content, unless the user has already chosen some.
void take_all(Content content, const Table& table, ColumnRoles& columns) {
  for (Index column = 0; column < table.width(); ++column) {
    if (columns.content[column] == content && !is_listed(columns.named_by_steps, column)) return;
  }
  for (const Index column : columns.unassigned) {
    if (natural_content(table, columns, column) == content) columns.content[column] = content;
  }
}

/// The columns that could have been features, and why they are not.
class LeftOut {
 public:
  enum class Reason { empty, id, date, text, mixed, aside };

  explicit LeftOut(const Table& table) : table_(table) {}

  void add(Index column, Reason reason) { reasons_.emplace(column, reason); }

  /// Takes back columns for a table with no other feature: the last that counts up by 1, as a year does, or else prose.
  Indices last_resort() {
    Indices prose = those(Reason::text);
    std::erase_if(prose, [&](Index column) { return !holds_prose(table_.columns[column]); });
    Indices counters = those(Reason::id);
    std::erase_if(counters, [&](Index column) {
      const TableColumn& about = table_.columns[column];
      return !about.numeric() || (!prose.empty() && (about.unnamed || !table_.named || names_an_id(about.name)));
    });
    Indices taken = counters.empty() ? prose : Indices{counters.back()};
    for (const Index column : taken) reasons_.erase(column);
    return taken;
  }

  /// "a (id) and b (date)", or nothing.
  [[nodiscard]] std::string list() const {
    static constexpr std::array<std::string_view, 6> names{
        "empty", "id", "date", "free text", "numbers and text", "no name, mostly empty"};
    std::vector<std::string> entries;
    for (const auto& [column, reason] : reasons_)
      entries.push_back(fmt::format("{} ({})", table_.names[column], names[static_cast<std::size_t>(reason)]));
    return listing(entries, "and");
  }

  [[nodiscard]] std::string remedy() const {
    std::vector<std::string> options;
    if (const Indices texts = those(Reason::text); !texts.empty())
      options.push_back(compose("[text {}]", as_argument(table_.names[texts.front()])));
    if (const Indices dates = those(Reason::date); !dates.empty())
      options.push_back(compose("[dates {}]", as_argument(table_.names[dates.front()])));
    return compose("To use one, {}name it in [features].",
                   options.empty() ? "" : "pass " + listing(options, "or") + ", or ");
  }

  /// Dates suggest a forecast, for which shuffled splits give too low an error.
  [[nodiscard]] std::string time_advice() const {
    const Indices dates = those(Reason::date);
    if (dates.empty()) return {};
    return compose(" If you will predict later dates, pass [time {}], so that the test rows are later too.",
                   as_argument(table_.names[dates.front()]));
  }

 private:
  [[nodiscard]] Indices those(Reason wanted) const {
    Indices columns;
    for (const auto& [column, reason] : reasons_) {
      if (reason == wanted) columns.push_back(column);
    }
    return columns;
  }

  const Table& table_;
  std::map<Index, Reason> reasons_;
};

/// Why a column that holds neither plain numbers nor categories is left out.
LeftOut::Reason reason_for_words(const Table& table, Index column) {
  if (table.columns[column].type == ColumnType::time) return LeftOut::Reason::date;
  if (may_hold_ids(table, column)) return LeftOut::Reason::id;
  return is_mostly_numbers(table, column) ? LeftOut::Reason::mixed : LeftOut::Reason::text;
}

void note_block_labels(const Table& table, Index column, Remarks& remarks) {
  if (!may_label_blocks(table, column)) return;
  remarks.notes.push_back(
      fmt::format("Column {} is mostly empty, and no value repeats. If each value also stands for the rows below it, "
                  "as in a pivot table, fill it down.",
                  in_quotes(table.names[column])));
}

/// Such a column could also be a true count or rank, so it stays a feature.
void note_possible_ids(const Table& table, const ColumnRoles& columns, Remarks& remarks) {
  std::vector<std::string> names;
  std::string list;
  for (const Index column : columns.features) {
    if (!table.columns[column].numeric() || columns.wants_words(column) || !may_hold_ids(table, column)) continue;
    const std::string& name = table.names[column];
    names.push_back(in_quotes(name));
    list += (list.empty() ? "" : ",") + (name.find(',') == std::string::npos ? name : std::to_string(column + 1));
  }
  if (names.empty()) return;
  remarks.notes.push_back(compose(
      "Every row has a different whole number in {}. An id should not be a feature: to leave {} out, pass [drop {}].",
      listing(names, "and"), names.size() == 1 ? "it" : "them", as_argument(list)));
}

/// Adds to the features those of the unassigned columns that look like inputs.
void add_likely_features(const Table& table, ColumnRoles& columns, Remarks& remarks) {
  using Reason = LeftOut::Reason;
  LeftOut left_out(table);
  for (const Index column : columns.unassigned) {
    const TableColumn& about = table.columns[column];
    if (about.marks_groups || columns.content[column] != Content::plain) continue;
    const bool is_id = !columns.categorical[column] && holds_ids(table, column);
    const bool is_input = about.numeric() || about.type == ColumnType::category;
    if (about.missing == table.rows) {
      left_out.add(column, Reason::empty);
    } else if (!columns.categorical[column] && lies_beside_table(table, column)) {
      left_out.add(column, Reason::aside);
    } else if (columns.categorical[column] || (is_input && !is_id)) {
      columns.features.push_back(column);
    } else {
      left_out.add(column, is_id ? Reason::id : reason_for_words(table, column));
      warn_of_mixed_column(table, column, remarks);
      note_block_labels(table, column, remarks);
    }
  }
  std::ranges::sort(columns.features);
  note_possible_ids(table, columns, remarks);
  if (columns.features.empty()) {
    columns.features = left_out.last_resort();
    for (const Index column : columns.features) columns.content[column] = natural_content(table, columns, column);
  }
  const std::string list = left_out.list();
  if (columns.features.empty()) {
    throw InvalidInput(compose("{} has no column left to predict from{}.\n{}", table.source,
                               list.empty() ? "" : ", without " + list,
                               list.empty() ? compose("Check [drop] and [delimiter], or name columns in [features].")
                                            : compose("Check [drop] and [delimiter]. {}", left_out.remedy())));
  }
  if (!list.empty())
    remarks.notes.push_back(
        fmt::format("Left out {}. {}{}", list, left_out.remedy(), columns.time < 0 ? left_out.time_advice() : ""));
}

}  // namespace

void choose_features(const Table& table, const Roles& roles, ColumnRoles& columns, Remarks& remarks) {
  require_words_for_steps(table, columns);
  const bool were_named = !columns.features.empty();
  for (const Index column : columns.features) {
    if (!is_listed(columns.predictions, column)) columns.content[column] = natural_content(table, columns, column);
  }
  if (roles.all_text) take_all(Content::text, table, columns);
  if (roles.all_dates) take_all(Content::date, table, columns);
  for (Index column = 0; column < table.width(); ++column) {
    if (columns.content[column] != Content::plain && !is_listed(columns.features, column))
      columns.features.push_back(column);
  }
  if (!were_named) add_likely_features(table, columns, remarks);
  for (const Index column : columns.sides) {
    if (natural_content(table, columns, column) == Content::date) columns.content[column] = Content::date;
  }
}

}  // namespace foldwise
