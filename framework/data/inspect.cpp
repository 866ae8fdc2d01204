#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "data/column_kind.hpp"
#include "data/read/delimited.hpp"
#include "data/read/reader.hpp"
#include "system/threads.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// One sweep in the order of memory.
std::vector<std::pair<double, double>> column_ranges(const Table& table) {
  std::vector<std::pair<double, double>> ranges(table.width(), {infinity, -infinity});
  for (Index row = 0; row < table.rows; ++row) {
    for (Index column = 0; column < table.width(); ++column) {
      auto& [low, high] = ranges[column];
      low = std::min(low, table.at(row, column));
      high = std::max(high, table.at(row, column));
    }
  }
  return ranges;
}

std::string summary(const TableColumn& column, std::pair<double, double> range) {
  if (column.numeric) {
    if (range.first > range.second) return "no values";
    return fmt::format("{} to {}{}", short_text(range.first, 6), short_text(range.second, 6),
                       column.unit.empty() ? "" : ", written with " + column.unit);
  }
  std::string text = counted(std::ssize(column.words), "level") + ":";
  for (std::size_t word = 0; word < std::min<std::size_t>(column.words.size(), 5); ++word)
    text += (word > 0 ? ", " : " ") + column.words[word];
  return column.words.size() > 5 ? text + "..." : text;
}

Inspection inspect_table(const TableReader& reader, const Table& table) {
  const Layout& layout = reader.layout();
  Inspection inspection{.format = layout.format,
                        .encoding = reader.encoding(),
                        .delimiter = layout.delimiter != 0 ? delimiter_name(layout.delimiter) : "",
                        .decimal = table.form.decimal == ',' ? "," : ".",
                        .header = layout.header && layout.format != "libsvm",
                        .rows = table.rows};
  Remarks remarks = table.remarks;
  const auto ranges = column_ranges(table);
  for (Index column = 0; column < table.width(); ++column) {
    const TableColumn& about = table.columns[column];
    inspection.columns.push_back(
        {about.name, kind_name(kind_of(table, column)), about.missing, summary(about, ranges[column])});
    if (!about.fault.empty()) remarks.warnings.push_back(about.fault);
    warn_of_mixed_column(table, column, remarks);
  }
  Fields fields;
  for (Index row = 0; row < std::min<Index>(table.rows, 10); ++row) {
    table.spell(row, fields);
    inspection.head.emplace_back(fields.cells.begin(), fields.cells.end());
  }
  inspection.notes = std::move(remarks.notes);
  inspection.warnings = std::move(remarks.warnings);
  return inspection;
}

}  // namespace

Inspection inspect(const std::filesystem::path& file, const ReadOptions& options) {
  Inspection inspection;
  with_threads(options.jobs, [&] {
    TableReader reader(file, options, TableReader::Mode::whole);
    inspection = inspect_table(reader, reader.next());
  });
  return inspection;
}

}  // namespace foldwise
