#include "data/column_kind.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "data/read/cells.hpp"
#include "data/read/dates.hpp"
#include "options/messages.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

bool has_id_name(const TableColumn& column) {
  static constexpr std::array<std::string_view, 16> names{"id",       "index",   "idx", "row", "rowid",  "row.names",
                                                          "rownames", "rowname", "key", "no",  "number", "row_names",
                                                          "row_name", "no.",     "nr",  "#"};
  const std::string& name = column.name;
  const std::string lower = lower_case(name);
  if (std::find(names.begin(), names.end(), lower) != names.end() || lower.starts_with("unnamed: ")) return true;
  const auto is_break = [](char letter) { return std::string_view(" _.-").find(letter) != std::string_view::npos; };
  if (lower.size() < 3) return false;
  if (lower.starts_with("id") && is_break(lower[2])) return true;
  const char before = name[name.size() - 3];
  return lower.ends_with("id") &&
         (is_break(before) || (name[name.size() - 2] == 'I' && before >= 'a' && before <= 'z'));
}

/// A few gaps, as a row of units or a remark leaves them, do not make ids a measurement.
bool holds_ids(const Table& table, Index column) {
  const TableColumn& about = table.columns[column];
  if (20 * about.missing > table.rows || table.rows < 3 || table.form.format == "libsvm") return false;
  const bool marked = table.form.header ? about.unnamed || has_id_name(about) : column == 0;
  if (!about.numeric) return marked && table.form.header && std::ssize(about.words) == table.rows - about.missing;

  std::vector<double> values;
  bool rising = true;
  for (Index row = 0; row < table.rows; ++row) {
    const double value = table.at(row, column);
    if (std::isnan(value) && about.fault.empty()) continue;
    rising = rising && (values.empty() || value == values.back() + 1 ||
                        (value > values.back() && std::isnan(table.at(row - 1, column))));
    if (value != std::floor(value) || !(marked || rising)) return false;
    values.push_back(value);
  }
  std::sort(values.begin(), values.end());
  // Beyond 2^53, ids that differ may have become the same double.
  return values.back() >= 0x1p53 || std::adjacent_find(values.begin(), values.end()) == values.end();
}

bool holds_dates(const TableColumn& column) {
  if (column.type != Declaration::Type::unknown) return column.type == Declaration::Type::date;
  Index allowance = std::ssize(column.words) / 20;
  return !column.words.empty() && std::all_of(column.words.begin(), column.words.end(), [&](const std::string& word) {
    return read_date(word).any() || allowance-- > 0;
  });
}

}  // namespace

ColumnKind kind_of(const Table& table, Index column) {
  const TableColumn& about = table.columns[column];
  if (about.type == Declaration::Type::nominal) return ColumnKind::categorical;
  if (holds_dates(about)) return ColumnKind::date;
  if (holds_ids(table, column)) return ColumnKind::id;
  if (about.numeric) return ColumnKind::numeric;
  const Index levels = std::ssize(about.words);
  return levels > 20 && 2 * levels > table.rows - about.missing ? ColumnKind::text : ColumnKind::categorical;
}

std::string kind_name(ColumnKind kind) {
  static constexpr std::array<const char*, 5> names{"numeric", "categorical", "text", "date", "id"};
  return names[static_cast<std::size_t>(kind)];
}

Index first_word_row(const Table& table, Index column) {
  Index with_word = -1;
  for (Index row = 0; row < table.rows; ++row) {
    const std::optional<std::string> word = table.word(row, column);
    const Cell cell = word ? read_cell(*word) : Cell{Cell::Kind::missing};
    if (cell.kind == Cell::Kind::text || cell.kind == Cell::Kind::huge) return row;
    if (with_word < 0 && cell.has_word()) with_word = row;
  }
  return with_word;
}

void warn_of_mixed_column(const Table& table, Index column, Remarks& remarks) {
  const TableColumn& about = table.columns[column];
  if (about.numeric || 4 * about.numbers <= 3 * (table.rows - about.missing) - 4) return;
  const Index row = about.numbers > 1 ? first_word_row(table, column) : -1;
  if (row < 0) return;
  remarks.warnings.push_back(
      compose("Column {} is read as text, though most of it is numbers: line {} has {}. If that means missing, pass it "
              "to [na].",
              in_quotes(about.name), table.line(row), in_quotes(table.spelling(row, column))));
}

}  // namespace foldwise
