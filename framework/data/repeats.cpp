#include "data/repeats.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "data/column_names.hpp"

namespace foldwise {
namespace {

/// How the values of a column repeat.
struct Repetition {
  Index values = 0;
  Index repeated_rows = 0;   ///< Rows whose value an earlier row has.
  bool keeps_fold = true;    ///< Rows with the same value are all in the same fold.
  bool keeps_target = true;  ///< Rows with the same value all have the same target.

  [[nodiscard]] bool is_common() const { return 10 * repeated_rows >= values + repeated_rows && repeated_rows > 0; }
};

/// The result is empty for a column with fractions, which is a measurement. For a column that is not `suspected`, it is
/// also empty as soon as the values prove to keep neither the fold nor the target. That ends most scans early.
Repetition repetition_of(const TableColumn& column, bool suspected, std::span<const Index> rows, const Data& data) {
  Repetition found{.keeps_fold = !data.folds.empty(), .keeps_target = !column.numeric()};
  std::unordered_map<double, Index> first_with;
  for (Index row = 0; row < std::ssize(rows); ++row) {
    const double cell = column.cells[rows[row]];
    if (std::isnan(cell)) continue;
    if (cell != std::floor(cell) || !(suspected || found.keeps_fold || found.keeps_target)) return {};
    const auto [first, is_new] = first_with.emplace(cell, row);
    ++(is_new ? found.values : found.repeated_rows);
    found.keeps_fold = found.keeps_fold && data.folds[first->second] == data.folds[row];
    found.keeps_target = found.keeps_target && data.targets[first->second] == data.targets[row];
  }
  return found;
}

/// "P001", "P002"...: many words that differ only in the number at their end.
bool holds_serial_codes(const TableColumn& column) {
  const auto stem = [](std::string_view word) { return word.substr(0, word.find_last_not_of("0123456789") + 1); };
  // Bare numbers are words only if the caller has made them the levels of a category.
  return column.type != ColumnType::time && column.words.size() >= 10 &&
         !(column.fixed_levels && stem(column.words.front()).empty()) &&
         std::all_of(column.words.begin(), column.words.end(),
                     [&](const std::string& word) { return stem(word) == stem(column.words.front()); });
}

/// How strongly a column suggests subjects; 0 if it does not.
int suspicion_of(const Repetition& found, bool suspected, Index fold_count) {
  if (!found.is_common() || found.values < 5) return 0;
  // With this many repeats, it is unlikely that they all keep their fold or target by chance.
  const bool is_striking = found.repeated_rows >= std::max<Index>(30, found.values / 2) && found.values >= 10;
  const bool in_folds = found.keeps_fold && (suspected || (is_striking && found.values > fold_count));
  return (in_folds ? 4 : 0) + (suspected ? 2 : 0) + (is_striking && found.keeps_target ? 1 : 0);
}

}  // namespace

Repeats find_repeats(const Table& table, const ColumnRoles& columns, std::span<const Index> rows, const Data& data) {
  // With a time column, the task is to forecast the same subjects, so they are meant to repeat.
  const bool subjects_matter = data.groups.empty() && data.times.empty();
  const Index fold_count = data.folds.empty() ? 0 : 1 + std::ranges::max(data.folds);
  Repeats repeats;
  int strongest = 0;
  for (Index column = 0; column < table.width(); ++column) {
    const TableColumn& about = table.columns[column];
    const bool has_role = column == columns.target || column == columns.group || column == columns.time ||
                          column == columns.weight || column == columns.row;
    if (has_role || about.marks_groups || about.sparse || columns.content[column] == Content::text) continue;
    if (column != columns.fold && names_a_split(about.name) && repetition_of(about, true, rows, data).values > 1) {
      repeats.split = about.name;
    } else if (names_a_row(about.name) && repetition_of(about, true, rows, data).is_common()) {
      repeats.row = about.name;
    } else if (subjects_matter) {
      const bool is_named = names_a_subject(about.name);
      const bool is_coded = column != columns.fold && (names_an_id(about.name) || holds_serial_codes(about));
      const Repetition found = repetition_of(about, is_named || is_coded, rows, data);
      // A handful of codes, as of five products, are more likely the levels of a category.
      const int suspicion = suspicion_of(found, is_named || (is_coded && found.values >= 10), fold_count);
      if (suspicion <= strongest) continue;
      strongest = suspicion;
      repeats = {about.name, found.values, found.keeps_fold, repeats.row, repeats.split};
    }
  }
  return repeats;
}

}  // namespace foldwise
