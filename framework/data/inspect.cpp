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

std::string summary(const TableColumn& column) {
  if (column.numeric()) {
    double low = infinity;
    double high = -infinity;
    for (const double value : column.cells.values())
      std::tie(low, high) = std::pair(std::min(low, value), std::max(high, value));
    if (low > high) return "no values";
    return fmt::format("{} to {}{}", short_text(low, 6), short_text(high, 6),
                       column.unit.empty() ? "" : ", written with " + column.unit);
  }
  std::string text = counted(std::ssize(column.words), "level") + ":";
  for (std::size_t word = 0; word < std::min<std::size_t>(column.words.size(), 5); ++word)
    text += (word > 0 ? ", " : " ") + column.words[word];
  return column.words.size() > 5 ? text + "..." : text;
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
  for (Index column = 0; column < table.width(); ++column) {
    const TableColumn& about = table.columns[column];
    inspection.columns.push_back({about.name, type_name(table, column), about.missing, summary(about)});
    if (!about.fault.empty()) remarks.warnings.push_back(about.fault);
    if (!about.doubt.empty()) remarks.warnings.push_back(about.doubt);
    warn_of_mixed_column(table, column, remarks);
  }
  inspection.notes = std::move(remarks.notes);
  inspection.warnings = std::move(remarks.warnings);
  return inspection;
}

}  // namespace foldwise
