#include "data/column_kind.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "data/column_names.hpp"
#include "options/messages.hpp"
#include "read/cells.hpp"
#include "read/summary_labels.hpp"
#include "text/words.hpp"

namespace foldwise {

/// Up to 5% gaps are allowed, such as a row of units or a remark leaves.
bool holds_ids(const Table& table, Index column) {
  const TableColumn& about = table.columns[column];
  if (!about.may_be_id || about.type == ColumnType::time || 20 * about.missing > table.rows || table.rows < 3)
    return false;
  const bool marked = table.named ? about.unnamed || names_an_id(about.name) : column == 0;
  if (!about.numeric()) return marked && table.named && std::ssize(about.words) == table.rows - about.missing;

  std::vector<double> values;
  bool rising = true;
  for (Index row = 0; row < table.rows; ++row) {
    const double value = about.cells[row];
    if (std::isnan(value) && about.fault.empty()) continue;
    rising = rising && (values.empty() || value == values.back() + 1 ||
                        (value > values.back() && std::isnan(about.cells[row - 1])));
    if (value != std::floor(value) || !(marked || rising)) return false;
    values.push_back(value);
  }
  std::sort(values.begin(), values.end());
  // Beyond 2^53, ids that differ may have become the same double.
  return values.back() >= 0x1p53 || std::adjacent_find(values.begin(), values.end()) == values.end();
}

bool holds_prose(const TableColumn& column) {
  const auto has_several_words = [](const std::string& cell) {
    // Chinese, Japanese and Thai put no blanks between words. Their letters take three bytes, the first from 0xE0 on.
    return cell.find_first_of(" \t\n") != std::string::npos ||
           std::ranges::count_if(cell, [](unsigned char byte) { return byte >= 0xE0; }) >= 8;
  };
  return column.type == ColumnType::text &&
         2 * std::ranges::count_if(column.words, has_several_words) >= std::ssize(column.words);
}

Index first_word_row(const Table& table, Index column) {
  Index with_word = -1;
  for (Index row = 0; row < table.rows; ++row) {
    const std::optional<std::string> word = table.columns[column].word(row);
    const Cell cell = word ? read_cell(*word) : Cell{Cell::Kind::missing};
    if (cell.kind == Cell::Kind::text || cell.kind == Cell::Kind::huge) return row;
    // Where the built-in missing words are switched off, they are text too.
    const bool is_word = word && cell.kind != Cell::Kind::number && table.columns[column].texts > 0;
    if (with_word < 0 && (cell.has_word() || is_word)) with_word = row;
  }
  return with_word;
}

bool may_label_blocks(const Table& table, Index column) {
  const TableColumn& about = table.columns[column];
  return about.type == ColumnType::text && !about.sparse && !about.unnamed && 2 * about.missing > table.rows &&
         std::ssize(about.words) == table.rows - about.missing && !std::isnan(about.cells[0]) && !holds_prose(about);
}

bool is_mostly_numbers(const Table& table, Index column) {
  const TableColumn& about = table.columns[column];
  return !about.numeric() && 4 * about.numbers > 3 * (table.rows - about.missing) - 4;
}

bool may_hold_ids(const Table& table, Index column) {
  const TableColumn& about = table.columns[column];
  if (!about.may_be_id || about.sparse || table.rows < 20 || 20 * about.missing > table.rows ||
      about.type == ColumnType::time || !names_a_reference(about.name))
    return false;
  if (!about.numeric()) return std::ssize(about.words) == table.rows - about.missing && !holds_prose(about);
  std::unordered_set<double> seen;
  for (Index row = 0; row < table.rows; ++row) {
    const double value = about.cells[row];
    if (!std::isnan(value) && (value != std::floor(value) || !seen.insert(value).second)) return false;
  }
  return true;
}

bool lies_beside_table(const Table& table, Index column) {
  const TableColumn& about = table.columns[column];
  return table.named && !table.in_memory && about.unnamed && 2 * about.missing > table.rows;
}

void warn_of_mixed_column(const Table& table, Index column, Remarks& remarks) {
  const TableColumn& about = table.columns[column];
  if (!is_mostly_numbers(table, column)) return;
  const Index row = about.numbers > 1 ? first_word_row(table, column) : -1;
  if (row < 0) return;
  const std::string word = about.word(row).value_or("");
  remarks.warnings.push_back(
      fmt::format("Column {} is read as text, though most of it is numbers: {} {} has {}. {}", in_quotes(about.name),
                  table.sheet ? "row" : "line", table.line(row), in_quotes(word),
                  summary_label(word) == SummaryLabel::none ? compose("If that means missing, pass it to [na].")
                                                            : "If that row sums up other rows, remove it."));
}

}  // namespace foldwise
