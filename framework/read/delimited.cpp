#include "read/delimited.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "options/messages.hpp"
#include "read/limits.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool is_line_end(char letter) { return letter == '\n' || letter == '\r'; }

}  // namespace

std::size_t DelimitedSyntax::skip_padding(std::string_view text, std::size_t at) const {
  while (at < text.size() && (text[at] == ' ' || (text[at] == '\t' && delimiter_ != '\t'))) ++at;
  return at;
}

std::size_t DelimitedSyntax::cell_end(std::string_view text, std::size_t at) const {
  while (at < text.size() && !is_delimiter(text[at]) && !is_line_end(text[at])) ++at;
  return at;
}

/// 2 if a quote is escaped at `at`, by doubling or, as R's write.table does, by a backslash; else 0.
std::size_t DelimitedSyntax::escape_length(std::string_view text, std::size_t at) const {
  if (at + 1 >= text.size() || text[at + 1] != '"') return 0;
  if (text[at] != '\\') return text[at] == '"' ? 2 : 0;
  // The backslash is an ordinary character wherever RFC 4180 can make sense of the quotes that follow it.
  const std::size_t after = std::min(text.find_first_not_of('"', at + 1), text.size());
  const std::size_t next = skip_padding(text, after);
  const bool cell_ends = cell_end(text, after) == after || (delimiter_ != ' ' && cell_end(text, next) == next);
  const bool odd = (after - at) % 2 == 0;
  return odd != cell_ends && after - at <= 3 ? 2 : 0;
}

std::size_t DelimitedSyntax::closing_quote(std::string_view text, std::size_t opening) const {
  for (std::size_t at = opening + 1; at < text.size();) {
    const std::size_t escape = escape_length(text, at);
    if (escape == 0 && text[at] == '"') return at;
    at += std::max<std::size_t>(escape, 1);
  }
  return nowhere;
}

std::string_view DelimitedSyntax::unquote(std::string_view record, std::size_t opening, std::size_t closing,
                                          Fields& fields) const {
  const std::string_view inside = record.substr(opening + 1, closing - opening - 1);
  if (inside.find('"') == nowhere) return inside;
  std::string& plain = fields.unescaped.emplace_back();
  for (std::size_t at = opening + 1; at < closing; ++at) {
    if (escape_length(record, at) > 0) ++at;
    plain += record[at];
  }
  return plain;
}

std::size_t DelimitedSyntax::record_end(std::string_view text, std::size_t line_end) const {
  if (text.substr(0, line_end).find('"') == nowhere) return line_end;
  for (std::size_t at = 0;; ++at) {
    at = skip_padding(text, at);
    if (at < text.size() && text[at] == '"') at = closing_quote(text, at);
    if (at == nowhere) return nowhere;
    at = cell_end(text, at);
    if (at == text.size() || is_line_end(text[at])) return at;
  }
}

void DelimitedSyntax::split_freely(std::string_view record, Fields& fields) const {
  fields.clear();
  for (std::size_t at = 0; at <= record.size(); ++at) {
    const std::size_t start = skip_padding(record, at);
    if (delimiter_ == ' ' && start == record.size()) break;
    const Index column = std::ssize(fields.cells);
    if (start < record.size() && record[start] == '"') {
      const std::size_t closing = closing_quote(record, start);
      at = closing == nowhere ? closing : cell_end(record, closing);
      if (closing == nowhere || !trim(record.substr(closing + 1, at - closing - 1)).empty()) {
        throw RecordFault{
            "a quote opens this cell but does not close it.\nClose the quote, and double any quote inside the cell.",
            column};
      }
      fields.cells.push_back(unquote(record, start, closing, fields));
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
