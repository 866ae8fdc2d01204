#include <fmt/core.h>

#include "options/messages.hpp"
#include "read/typing.hpp"
#include "system/threads.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// The decimal mark that some numbers prove, or 0 if they prove none or both.
char proven_mark(unsigned found) {
  const unsigned sure = found & (marks::point | marks::comma);
  return sure == marks::point ? '.' : sure == marks::comma ? ',' : '\0';
}

std::string first_cell_with(const Body& body, const Table& table, Index column, unsigned wanted) {
  const Index row = first_row_where(body, column, [&](const Cell& cell) { return (cell.marks & wanted) != 0; });
  return fmt::format("{}: {}", table.place(row, column), in_quotes(body.spelling(row, column)));
}

/// Why a column cannot be read with `mark`, which is 0 if nothing settles it; or nothing.
std::string decimal_fault(const Body& body, const Table& table, Index column, unsigned found, char mark) {
  if (mark == 0 && (found & marks::point) != 0) mark = '.';
  if (const unsigned contrary = found & (mark == '.' ? marks::comma : mark == ',' ? marks::point : 0)) {
    return compose(
        "{} does not have the decimal {} of the other numbers.\nWrite them all in one way, or check [decimal].",
        first_cell_with(body, table, column, contrary), mark == '.' ? "point" : "comma");
  }
  if (mark != 0 || found == 0) return {};
  return compose(
      "{} could have a decimal mark or a thousands separator, and no other number tells which.\nPass [decimal .] or "
      "[decimal ,] to name the decimal mark.",
      first_cell_with(body, table, column, found));
}

}  // namespace

char settle_decimals(const Body& body, std::span<const Tally> tallies, char typed, char earlier, Table& table) {
  unsigned in_file = 0;
  for (Index column = 0; column < table.width(); ++column) {
    if (table.columns[column].numeric()) in_file |= tallies[column].marks;
  }
  const char shown = typed != 0 ? typed : proven_mark(in_file);
  const bool both_proven = (in_file & marks::point) != 0 && (in_file & marks::comma) != 0;
  char usual = shown != 0 || both_proven ? shown : earlier;
  // A lone 1.234 means what it does in C, unless semicolons hint at a land of decimal commas.
  if (usual == 0 && (in_file & (marks::comma | marks::unsure_comma)) == 0 && body.layout.delimiter != ';') usual = '.';

  std::vector<std::pair<Index, char>> with_thousands;
  for (Index column = 0; column < table.width(); ++column) {
    TableColumn& about = table.columns[column];
    const unsigned found = tallies[column].marks;
    if (!about.numeric() || !about.fault.empty()) continue;
    const bool proves = typed == 0 && (found & (marks::point | marks::comma)) != 0;
    const bool in_c = usual == 0 && found == marks::unsure_point && body.layout.delimiter == ',';
    const char mark = proves ? proven_mark(found) : in_c ? '.' : usual;
    about.fault = decimal_fault(body, table, column, found, mark);
    if (mark == '.' && (found & marks::unsure_comma) != 0) with_thousands.emplace_back(column, ',');
    if (mark == ',' && (found & marks::unsure_point) != 0) with_thousands.emplace_back(column, '.');
  }
  if (with_thousands.empty()) return shown;

  parallel_blocks(table.rows, body.block_rows(), [&](Index first, Index end) {
    Fields fields;
    for (Index row = first; row < end; ++row) {
      body.split(row, fields);
      for (const auto& [column, thousands] : with_thousands)
        table.columns[column].cells[row] = body.read(fields.cells[column], column, thousands).value;
    }
  });
  return shown;
}

}  // namespace foldwise
