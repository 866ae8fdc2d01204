#include <fmt/core.h>

#include "options/messages.hpp"
#include "read/typing.hpp"
#include "system/threads.hpp"
#include "text/names.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// The decimal mark that the flags in `found` prove, or 0 if they prove neither or both.
char proven_mark(unsigned found) {
  const unsigned sure = found & (marks::point | marks::comma);
  return sure == marks::point ? '.' : sure == marks::comma ? ',' : '\0';
}

std::string first_cell_with(const Body& body, const Table& table, Index column, unsigned wanted) {
  const Index row = first_row_where(body, column, [&](const Cell& cell) { return (cell.marks & wanted) != 0; });
  return fmt::format("{}: {}", table.place(row, column), in_quotes(body.spelling(row, column)));
}

std::string_view mark_name(char mark) { return mark == '.' ? "point" : "comma"; }
unsigned proof_of(char mark) { return mark == '.' ? marks::point : marks::comma; }
char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

/// How many columns, or cells, prove each mark.
struct Votes {
  Index points = 0;
  Index commas = 0;

  void add(unsigned found) {
    points += proven_mark(found) == '.' ? 1 : 0;
    commas += proven_mark(found) == ',' ? 1 : 0;
  }
  [[nodiscard]] char winner(char on_a_tie) const { return points == commas ? on_a_tie : points > commas ? '.' : ','; }
};

/// The more common mark among the first 100 numbers that prove one, so that the error blames the odd cell out.
char commoner_mark(const Body& body, Index column, char on_a_tie) {
  Votes votes;
  first_row_where(body, column, [&](const Cell& cell) {
    votes.add(cell.marks);
    return votes.points + votes.commas == 100;
  });
  return votes.winner(on_a_tie);
}

/// The error if a column cannot be read with the decimal `mark`, which is 0 if it is unsettled. Empty if it can.
std::string decimal_fault(const Body& body, const Table& table, Index column, unsigned found, char mark) {
  if (mark != 0 && (found & proof_of(other_mark(mark))) != 0) {
    return compose(
        "{} does not have the decimal {} of the other numbers.\nWrite them all in one way, or check [decimal].",
        first_cell_with(body, table, column, proof_of(other_mark(mark))), mark_name(mark));
  }
  if (mark != 0 || found == 0) return {};
  return compose(
      "{} could have a decimal mark or a thousands separator, and no other number tells which.\nPass [decimal .] or "
      "[decimal ,] to name the decimal mark.",
      first_cell_with(body, table, column, found));
}

/// Warns of a column whose mark differs from the others', such as "1,3" for two ticked boxes among decimal points.
std::string contrary_column_doubt(const Body& body, const Table& table, Index column, char mark) {
  return compose(
      "{} is read with a decimal {}, but other columns have a decimal {}. If its cells are codes or lists, pass "
      "[categorical {}].",
      first_cell_with(body, table, column, proof_of(mark)), mark_name(mark), mark_name(other_mark(mark)),
      as_argument(table.names[column]));
}

/// Warns of a cell such as "1,3" in a comma-separated file where no other column shows a decimal mark.
std::string lone_comma_doubt(const Body& body, const Table& table, Index column) {
  return compose(
      "{} is read with a decimal comma, which no other column has. If its cells are codes or lists, pass "
      "[categorical {}]; if not, [decimal ,] silences this.",
      first_cell_with(body, table, column, marks::comma), as_argument(table.names[column]));
}

std::string thousands_doubt(const Body& body, const Table& table, Index column, char mark) {
  return compose(
      "{} is read as thousands, only because one column seems to have a decimal {}. Pass [decimal] to name the decimal "
      "mark.",
      first_cell_with(body, table, column, marks::unsure_point | marks::unsure_comma), mark_name(mark));
}

}  // namespace

char settle_decimals(const Body& body, std::span<const Tally> tallies, char given, char earlier, Table& table) {
  unsigned in_file = 0;
  Votes votes;
  for (Index column = 0; column < table.width(); ++column) {
    if (!table.columns[column].numeric()) continue;
    in_file |= tallies[column].marks;
    votes.add(tallies[column].marks);
  }
  const bool both_proven = votes.points > 0 && votes.commas > 0;
  const char shown = given != 0 ? given : both_proven ? '\0' : votes.winner(0);
  // Semicolons as delimiters suggest a locale with decimal commas. Otherwise an ambiguous 1.234 has a decimal point.
  const char customary = body.layout.delimiter == ';' ? ',' : '.';
  char usual = shown != 0 || both_proven ? shown : earlier;
  if (usual == 0 && (in_file & (marks::comma | marks::unsure_comma)) == 0 && customary == '.') usual = '.';
  const bool one_column_decides =
      given == 0 && votes.points + votes.commas == 1 && shown != customary && shown != earlier;

  std::vector<std::pair<Index, char>> with_thousands;
  for (Index column = 0; column < table.width(); ++column) {
    TableColumn& about = table.columns[column];
    const unsigned found = tallies[column].marks;
    if (!about.numeric() || !about.fault.empty()) continue;
    const bool proves = given == 0 && (found & (marks::point | marks::comma)) != 0;
    const bool in_c = usual == 0 && found == marks::unsure_point && body.layout.delimiter == ',';
    char mark = proves ? proven_mark(found) : in_c ? '.' : usual;
    if (proves && mark == 0) mark = commoner_mark(body, column, votes.winner('.'));
    about.fault = decimal_fault(body, table, column, found, mark);
    if (!about.fault.empty() || mark == 0) continue;

    const bool has_thousands = (found & (mark == '.' ? marks::unsure_comma : marks::unsure_point)) != 0;
    if (has_thousands) with_thousands.emplace_back(column, other_mark(mark));
    if (proves && both_proven && mark != votes.winner(customary))
      about.doubt = contrary_column_doubt(body, table, column, mark);
    if (proves && one_column_decides && body.layout.delimiter == ',')
      about.doubt = lone_comma_doubt(body, table, column);
    if (!proves && has_thousands && one_column_decides) about.doubt = thousands_doubt(body, table, column, mark);
  }
  if (with_thousands.empty()) return shown;

  parallel_blocks(table.rows, body.block_rows(), [&](Index first, Index end) {
    Fields fields;
    for (Index row = first; row < end; ++row) {
      body.split(row, fields);
      for (const auto& [column, thousands] : with_thousands)
        table.columns[column].cells[row] = body.read(fields, column, thousands).value;
    }
  });
  return shown;
}

}  // namespace foldwise
