#include "read/delimited.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "options/messages.hpp"
#include "read/cells.hpp"
#include "read/limits.hpp"
#include "read/records.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool is_line_end(char letter) { return letter == '\n' || letter == '\r'; }

bool is_escape(std::string_view text, std::size_t at, bool backslashes) {
  return at + 1 < text.size() && text[at + 1] == '"' && (text[at] == '"' || (backslashes && text[at] == '\\'));
}

std::size_t unescaped_quote(std::string_view text, std::size_t from, bool backslashes) {
  for (std::size_t at = from; at < text.size(); ++at) {
    if (is_escape(text, at, backslashes)) {
      ++at;
    } else if (text[at] == '"') {
      return at;
    }
  }
  return nowhere;
}

std::string_view unescape(std::string_view inside, bool backslashes, Fields& fields) {
  if (inside.find('"') == nowhere) return inside;
  std::string& plain = fields.unescaped.emplace_back();
  for (std::size_t at = 0; at < inside.size(); ++at) {
    if (is_escape(inside, at, backslashes)) ++at;
    plain += inside[at];
  }
  return plain;
}

}  // namespace

std::size_t DelimitedSyntax::skip_padding(std::string_view text, std::size_t at) const {
  while (at < text.size() && (text[at] == ' ' || (text[at] == '\t' && delimiter_ != '\t'))) ++at;
  return at;
}

std::size_t DelimitedSyntax::cell_end(std::string_view text, std::size_t at) const {
  while (at < text.size() && !is_delimiter(text[at]) && !is_line_end(text[at])) ++at;
  return at;
}

/// Whether only padding lies between `at` and the end of the cell.
bool DelimitedSyntax::ends_cell(std::string_view text, std::size_t at) const {
  return trim(text.substr(at, cell_end(text, at) - at)).empty();
}

DelimitedSyntax::Closing DelimitedSyntax::closing_quote(std::string_view text, std::size_t opening) const {
  const auto closes = [&](std::size_t quote) { return quote != nowhere && ends_cell(text, quote + 1); };
  const std::size_t standard = unescaped_quote(text, opening + 1, false);
  if (closes(standard)) return {standard, false};
  const std::size_t other = unescaped_quote(text, opening + 1, true);
  return closes(other) ? Closing{other, true} : Closing{standard, false};
}

std::size_t DelimitedSyntax::record_end(std::string_view text, std::size_t line_end) const {
  if (text.substr(0, line_end).find('"') == nowhere) return line_end;
  for (std::size_t at = 0;; ++at) {
    at = skip_padding(text, at);
    if (at < text.size() && text[at] == '"') at = closing_quote(text, at).at;
    if (at == nowhere) return nowhere;
    at = cell_end(text, at);
    if (at == text.size() || is_line_end(text[at])) return at;
  }
}

/// With the quotes removed, the first line and most later ones must have a cell for every column. If the first starts
/// with a number, a later one that starts with text does not count.
bool DelimitedSyntax::holds_rows(std::string_view record) const {
  std::string unquoted(record);
  std::erase(unquoted, '"');
  RecordCursor cursor(unquoted, true);
  Fields fields;
  bool numbered = false;
  Index lines = 0;
  Index rows = 0;
  while (const std::optional<Record> line = cursor.next()) {
    split_freely(line->text, fields);
    if (trim(line->text).empty()) continue;
    const Cell::Kind first = read_cell(fields.cells.front()).kind;
    if (line->line == 1) {
      if (std::ssize(fields.cells) < width_) return false;
      numbered = first == Cell::Kind::number;
      continue;
    }
    ++lines;
    if (std::ssize(fields.cells) >= width_ && !(numbered && first == Cell::Kind::text)) ++rows;
  }
  return 2 * rows > lines;
}

void DelimitedSyntax::split_freely(std::string_view record, Fields& fields) const {
  fields.clear();
  for (std::size_t at = 0; at <= record.size(); ++at) {
    const std::size_t start = skip_padding(record, at);
    if (delimiter_ == ' ' && start == record.size()) break;
    const Index column = std::ssize(fields.cells);
    if (start < record.size() && record[start] == '"') {
      const auto [closing, backslashes] = closing_quote(record, start);
      if (closing == nowhere || !ends_cell(record, closing + 1)) {
        throw RecordFault{
            "a quote opens this cell but does not close it.\nClose the quote, and double any quote inside the cell.",
            column};
      }
      at = cell_end(record, closing);
      fields.quoted.push_back(column);
      fields.cells.push_back(unescape(record.substr(start + 1, closing - start - 1), backslashes, fields));
    } else {
      at = cell_end(record, start);
      fields.cells.push_back(trim(record.substr(start, at - start)));
    }
    if (std::ssize(fields.cells.back()) > limits::cell_bytes) {
      throw RecordFault{"the cell is longer than 1 MB, which is the limit. Is a quote left open?", column};
    }
    if (column > limits::columns) return;
  }
}

void DelimitedSyntax::split(std::string_view record, Fields& fields) const {
  split_freely(record, fields);
  std::vector<std::string_view>& cells = fields.cells;
  const Index found = std::ssize(cells);
  while (std::ssize(cells) > width_ && cells.back().empty()) cells.pop_back();
  if (std::ssize(cells) == width_) return;
  if (role(record) != Role::row) return cells.assign(width_, {});
  throw RecordFault{
      fmt::format("the row has {}, but the table has {}.\n{}", counted(found, "cell"), counted(width_, "column"),
                  found < width_
                      ? "Add the missing cells, even if empty, or remove the row."
                      : compose("Put quotes around any cell that holds the delimiter, or pass [delimiter].")),
      std::min(found, width_)};
}

Syntax::Role DelimitedSyntax::role(std::string_view record) const {
  const std::string_view text = trim(record);
  if (text.starts_with("```") || text == "\x1A") return Role::no_row;
  if (text.starts_with('#')) {
    const Index cells = 1 + std::count_if(text.begin(), text.end(), [&](char letter) { return is_delimiter(letter); });
    if (width_ > 1 && (cells == 1 || (text.starts_with("# ") && (cells != width_ || delimiter_ == ' '))))
      return Role::no_row;
  }
  const auto is_filler = [&](char letter) { return letter == delimiter_ || letter == ' ' || letter == '"'; };
  if (!std::all_of(text.begin(), text.end(), is_filler) || text.find(R"(""")") != nowhere) return Role::row;
  return width_ > 1 && (delimiter_ == ' ' || record.find(delimiter_) == nowhere) ? Role::no_row : Role::empty_row;
}

std::string delimiter_name(char delimiter) {
  switch (delimiter) {
    case ',':
      return "comma";
    case ';':
      return "semicolon";
    case '\t':
      return "tab";
    case '|':
      return "pipe";
    case ' ':
      return "blanks";
    default:
      return {delimiter};
  }
}

}  // namespace foldwise
