#include "read/sample.hpp"

#include <algorithm>
#include <foldwise/errors.hpp>
#include <map>
#include <utility>

#include "options/messages.hpp"
#include "read/delimited.hpp"
#include "read/records.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

constexpr std::string_view known_delimiters = "\t;|,";  // In order of precedence: a comma may be a decimal mark.

/// The delimiter that Excel's first line "sep=;" declares, or 0.
char declared_delimiter(std::string_view text) {
  if (text.starts_with('"')) text.remove_prefix(1);
  const bool declares = text.size() > 5 && folded_case(text.substr(0, 4)) == "sep=" &&
                        (text[5] == text[4] || std::string_view("\"\r\n").find(text[5]) != std::string_view::npos);
  return declares ? text[4] : '\0';
}

char given_delimiter(const std::string& option) {
  if (option == "\\t") return '\t';
  if (option == "space") return ' ';
  for (const char known : std::string_view("\t;|, ")) {
    if (option == delimiter_name(known)) return known;
  }
  const auto is_mark = [](char letter) {
    return letter > 0 && std::string_view("\"\r\n.+-0123456789eE").find(letter) == std::string_view::npos;
  };
  if (option.size() == 1 && is_mark(option[0])) return option[0];
  throw InvalidInput(compose("[delimiter] takes tab, blanks or one character that is no part of a number, not ") +
                     in_quotes(option) + ".");
}

SampleRow sample_row(const DelimitedSyntax& syntax, const Record& record, std::size_t offset) {
  const bool comment = record.text.starts_with('#');
  Fields fields;
  try {
    syntax.split_freely(record.text.substr(comment ? 1 : 0), fields);
  } catch (const RecordFault&) {
    fields.cells.assign(1, record.text);  // The fault is reported if this delimiter is chosen and the row is data.
  }
  SampleRow row{{}, {}, offset, record.line, comment};
  for (const std::string_view cell : fields.cells) {
    row.has_bare_cell |= !cell.empty() && !fields.is_quoted(row.width());
    row.cells.push_back(normalized(trim(cell)));
    const Cell meaning = read_cell(trim(cell));
    row.kinds.push_back(meaning.has_word() ? Cell::Kind::text : meaning.kind);
  }
  // A row such as #ff0000,1,2 is data, and not a comment.
  if (comment && row.count(Cell::Kind::number) > 0 && !record.text.starts_with("# ") && row.width() > 1)
    row.comment = false;
  return row;
}

std::vector<SampleRow> first_rows(const Top& top, char delimiter) {
  const DelimitedSyntax syntax(delimiter);
  RecordCursor cursor(top.text, top.complete, &syntax);
  std::vector<SampleRow> rows;
  Index comments = 0;
  try {
    if (declared_delimiter(top.text) != 0) cursor.next();
    std::pair gap{cursor.offset(), cursor.line()};
    while (std::ssize(rows) - comments < (cursor.offset() < 50'000 ? 500 : 20) && comments < 100'000) {
      const std::size_t offset = cursor.offset();
      const std::optional<Record> record = cursor.next();
      if (!record) break;
      if (syntax.role(record->text) != Syntax::Role::row) continue;
      rows.push_back(sample_row(syntax, *record, offset));
      std::tie(rows.back().gap_offset, rows.back().gap_line) = std::exchange(gap, {cursor.offset(), cursor.line()});
      if (rows.back().comment && std::ssize(rows) == comments + 1) ++comments;
    }
  } catch (const RecordFault&) {
    return rows;  // With another delimiter it may be no fault at all.
  }
  return rows;
}

Sample sample_with(const Top& top, char delimiter) {
  Sample sample{delimiter, first_rows(top, delimiter)};
  const bool all_comments =
      std::all_of(sample.rows.begin(), sample.rows.end(), [](const SampleRow& row) { return row.comment; });
  std::map<Index, Index> rows_by_width;
  for (const SampleRow& row : sample.rows) {
    if (all_comments || !row.comment) ++rows_by_width[row.width()];
  }
  // Titles may outnumber the rows of a short table, but the table is at the end.
  if (sample.rows.size() > 1 && sample.rows.back().width() > 1 &&
      sample.rows.back().width() == sample.rows.end()[-2].width()) {
    rows_by_width.erase(1);
  }
  for (const auto& [width, count] : rows_by_width) {
    if (count >= sample.agreeing) std::tie(sample.width, sample.agreeing) = std::pair(width, count);
  }
  for (const SampleRow& row : sample.rows) {
    if (row.width() == sample.width) sample.numbers += row.count(Cell::Kind::number);
  }
  return sample;
}

/// Whether blanks are a better delimiter than that of `other`. They also occur inside cells and around delimiters, so
/// they must do better by one measure and worse by none.
bool blanks_win(const Sample& blanks, const Sample& other) {
  if (blanks.width < 2) return false;
  if (other.width < 2) return blanks.numbers > other.numbers || blanks.agreeing == std::ssize(blanks.rows);
  if (other.agreeing == std::ssize(other.rows) && other.width >= blanks.width) return false;
  const std::vector<std::string>& last = blanks.rows.back().cells;
  const bool padding = std::any_of(last.begin(), last.end(), [&](const std::string& cell) {
    return cell.starts_with(other.delimiter) || cell.ends_with(other.delimiter);
  });
  return !padding && blanks.regularity() >= other.regularity() && blanks.numbers >= other.numbers &&
         (blanks.regularity() > other.regularity() || blanks.numeric_share() > other.numeric_share() + 0.01);
}

}  // namespace

Index SampleRow::used_width() const {
  return cells.rend() -
         std::find_if(cells.rbegin(), cells.rend(), [](const std::string& cell) { return !cell.empty(); });
}

Index SampleRow::count(Cell::Kind kind) const { return std::count(kinds.begin(), kinds.end(), kind); }

Sample take_sample(const Top& top) {
  if (!top.options.delimiter.empty()) return sample_with(top, given_delimiter(top.options.delimiter));
  if (const char declared = declared_delimiter(top.text)) return sample_with(top, declared);

  const std::vector<std::string>& known = top.training.names;
  const std::string first_line = normalized(trim(top.text.substr(0, top.text.find_first_of("\r\n"))));
  if (std::find(known.begin(), known.end(), first_line) != known.end()) return sample_with(top, '\t');  // One column.

  const auto merit = [](const Sample& sample) {
    return std::tuple(sample.width > 1, sample.regularity(), sample.numeric_share());
  };
  const std::string_view start = top.text.substr(0, 1U << 20U);
  std::optional<Sample> best;
  for (const char delimiter : known_delimiters) {
    if (start.find(delimiter) == std::string_view::npos && (best || delimiter != ',')) continue;
    Sample sample = sample_with(top, delimiter);
    if (!best || merit(sample) > merit(*best)) best = std::move(sample);
  }
  if (start.find(' ') == std::string_view::npos && start.find('\t') == std::string_view::npos) return std::move(*best);
  Sample blanks = sample_with(top, ' ');
  return blanks_win(blanks, *best) ? blanks : std::move(*best);
}

}  // namespace foldwise
