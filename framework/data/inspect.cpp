#include "data/inspect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "data/column_kind.hpp"
#include "read/delimited.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

std::string type_name(const Table& table, Index column) {
  static constexpr std::array<const char*, 4> names{"numeric", "categorical", "date", "text"};
  return holds_ids(table, column) ? "id" : names[static_cast<std::size_t>(table.columns[column].type)];
}

/// The least and the greatest of some numbers. Gaps leave it as it is.
struct Extent {
  double low = infinity;
  double high = -infinity;

  void add(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

std::vector<Extent> extents_of(const Table& table) {
  std::vector<Extent> extents(table.width());
  Indices entry_counts(table.width());
  for (Index row = 0; table.sparse && row < table.rows; ++row) {
    const Matrix::Entries entries = table.sparse->row(row);
    for (std::size_t entry = 0; entry < entries.values.size(); ++entry) {
      extents[entries.columns[entry]].add(entries.values[entry]);
      ++entry_counts[entries.columns[entry]];
    }
  }
  for (Index column = 0; column < table.width(); ++column) {
    if (table.columns[column].sparse && entry_counts[column] < table.rows) extents[column].add(0);
    for (const double value : table.columns[column].cells.values()) extents[column].add(value);
  }
  return extents;
}

std::string first_levels(const std::vector<std::string>& levels) {
  std::string text = counted(std::ssize(levels), "level") + ":";
  for (std::size_t level = 0; level < std::min<std::size_t>(levels.size(), 5); ++level)
    text += (level > 0 ? ", " : " ") + levels[level];
  return levels.size() > 5 ? text + "..." : text;
}

/// Those that occur, in order.
std::vector<std::string> sparse_levels(const TableColumn& column) {
  std::vector<std::string> levels;
  for (std::size_t word = 0; word < column.word_counts.size(); ++word) {
    if (column.word_counts[word] > 0) levels.push_back(column.words[word]);
  }
  std::ranges::sort(levels);
  return levels;
}

std::string summary(const TableColumn& column, Extent extent) {
  if (!column.numeric()) return column.sparse ? first_levels(sparse_levels(column)) : first_levels(column.words);
  if (extent.low > extent.high) return "no values";
  return fmt::format("{} to {}{}", short_text(extent.low, 6), short_text(extent.high, 6),
                     column.unit.empty() ? "" : ", written with " + column.unit);
}

}  // namespace

Inspection inspect_source(TableSource& source) {
  const Table table = source.next({.preview_rows = 10});
  const TableForm form = source.form();
  Inspection inspection{.format = form.format,
                        .encoding = source.encoding(),
                        .delimiter = form.delimiter != 0 ? delimiter_name(form.delimiter) : "",
                        .decimal = form.decimal == ',' ? "," : ".",
                        .header = form.header && form.format != "libsvm",
                        .rows = table.rows,
                        .head = table.preview};
  Remarks remarks = table.remarks;
  const std::vector<Extent> extents = extents_of(table);
  for (Index column = 0; column < table.width(); ++column) {
    const TableColumn& about = table.columns[column];
    inspection.columns.push_back(
        {table.names[column], type_name(table, column), about.missing, summary(about, extents[column])});
    if (!about.fault.empty()) remarks.warnings.push_back(about.fault);
    if (!about.doubt.empty()) remarks.warnings.push_back(about.doubt);
    warn_of_mixed_column(table, column, remarks);
  }
  inspection.notes = std::move(remarks.notes);
  inspection.warnings = std::move(remarks.warnings);
  return inspection;
}

}  // namespace foldwise
