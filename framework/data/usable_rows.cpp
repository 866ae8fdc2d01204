#include "data/usable_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <foldwise/errors.hpp>

#include "data/matching.hpp"
#include "options/messages.hpp"
#include "read/calendar_times.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// A NaN cell need not be a gap: it may be stray text, or "none" in a column of numbers that is named as categorical.
bool is_gap(const Table& table, const ColumnRoles& columns, Index row, Index column) {
  const TableColumn& about = table.columns[column];
  if (columns.content[column] == Content::date) {
    const std::optional<std::string> word = about.word(row);
    return !word || is_gap_among_dates(*word);
  }
  if (about.missing == 0 || !std::isnan(about.cells[row])) return false;
  if (about.fault.empty() && !columns.wants_words(column)) return true;
  // A column with a fault has written cells only if it may be levels. Any other will be refused later.
  return !about.numeric() || (!about.written.empty() && about.written.is_missing(row));
}

/// For each row, a column of `among` in which it has a gap, or -1.
Indices first_gaps(const Table& table, const ColumnRoles& columns, Indices among) {
  Indices gaps(table.rows, -1);
  for (auto column = among.rbegin(); column != among.rend(); ++column) {
    for (const Index row : table.columns[*column].gap_rows) gaps[row] = *column;
  }
  std::erase_if(among, [&](Index column) {
    const TableColumn& about = table.columns[column];
    return about.sparse || (about.missing == 0 && columns.content[column] != Content::date);
  });
  for (Index row = 0; row < table.rows; ++row) {
    const auto found = std::ranges::find_if(among, [&](Index column) { return is_gap(table, columns, row, column); });
    if (found != among.end()) gaps[row] = *found;
  }
  return gaps;
}

}  // namespace

Indices usable_rows(const Table& table, const ColumnRoles& columns, Missing missing, Remarks& remarks) {
  Indices rows = first_indices(table.rows);
  const auto drop = [&](std::string_view why, const auto& test) {
    if (const auto count = static_cast<Index>(std::erase_if(rows, test))) {
      remarks.notes.push_back(fmt::format("Left out {} of {} {}.", counted(count, "row"), table.source, why));
    }
    if (rows.empty())
      throw InvalidInput(fmt::format("{} has only rows {}, so none is left to use.", table.source, why));
  };
  const auto allow_no_gap = [&](const Indices& among, std::string_view why, const std::string& refusal) {
    const Indices gaps = first_gaps(table, columns, among);
    const auto has_gap = [&](Index row) { return gaps[row] >= 0; };
    if (missing == Missing::drop) drop(why, has_gap);
    if (const auto row = std::ranges::find_if(rows, has_gap); row != rows.end())
      throw InvalidInput(table.place(*row, gaps[*row]) + refusal);
  };

  drop("with no target", [&](Index row) { return is_gap(table, columns, row, columns.target); });
  if (columns.weight >= 0) drop("with weight 0", [&](Index row) { return number_at(table, row, columns.weight) == 0; });
  if (missing != Missing::impute) {
    allow_no_gap(columns.features, "with a missing feature",
                 compose(": the value is missing.\nFill it in, or pass [missing impute] or [missing drop]."));
  }
  for (const Index column : columns.sides) {
    allow_no_gap(
        {column}, "with a gap in " + table.names[column],
        compose(": the value is missing, but a column that a parameter names can have no gaps.\nFill it in, or "
                "pass [missing drop]."));
  }
  return rows;
}

}  // namespace foldwise
