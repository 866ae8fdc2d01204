#include <algorithm>
#include <numeric>

#include "report/summary.hpp"
#include "text/terminal.hpp"

namespace foldwise {
namespace {

constexpr Index gap = 2;
constexpr Index widest_cell = 40;

std::string styled(const std::string& text, const char* code, bool colour) {
  return colour && !text.empty() ? "\x1B[" + std::string(code) + 'm' + text + "\x1B[0m" : text;
}

/// Wraps a fact, but keeps a last number on the line of the word before it, as in "seed 0".
std::string wrapped_fact(const std::string& label, std::string fact) {
  const std::size_t blank = fact.find_last_not_of("0123456789");
  if (blank == std::string::npos || fact[blank] != ' ') return wrapped(label, fact);
  const std::size_t from_end = fact.size() - blank;
  fact[blank] = '_';
  std::string lines = wrapped(label, fact);
  lines[lines.size() - 1 - from_end] = ' ';
  return lines;
}

class TableLayout {
 public:
  TableLayout(const TextTable& table, bool colour) : table_(table), colour_(colour) {
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
      Index width = display_width(printable(table.columns[column].title));
      for (const auto& row : table.rows) width = std::max(width, display_width(printable(row[column].text)));
      widths_.push_back(std::min(width, widest(column)));
    }
  }

  /// A table that is too wide is cut into panels, each of which repeats the key columns.
  [[nodiscard]] std::string text() const {
    std::string lines = table_.caption.empty() ? "" : wrapped("", table_.caption);
    const std::size_t keys = std::min(table_.key_columns, widths_.size() - 1);
    for (std::size_t next = keys; next < widths_.size();) {
      std::vector<std::size_t> columns(keys);
      std::iota(columns.begin(), columns.end(), 0);
      if (next > keys) lines += '\n';
      Index width =
          std::accumulate(widths_.begin(), widths_.begin() + static_cast<Index>(keys), static_cast<Index>(keys) * gap);
      do {
        width += widths_[columns.emplace_back(next++)] + gap;
      } while (next < widths_.size() && width + std::min(widths_[next], widest_cell) <= terminal_width);
      lines += panel(columns, columns[keys] == keys);
    }
    return lines;
  }

 private:
  /// The most that a column may take. A key column also gets the room that earlier key columns left unused, and the
  /// last column gets the rest of its panel.
  [[nodiscard]] Index widest(std::size_t column) const {
    if (column + 1 == table_.columns.size()) return terminal_width;
    if (column >= table_.key_columns) return widest_cell;
    return widest_cell * static_cast<Index>(column + 1) - std::accumulate(widths_.begin(), widths_.end(), Index{0});
  }

  [[nodiscard]] std::string panel(const std::vector<std::size_t>& columns, bool is_first) const {
    std::vector<TextTable::Entry> titles;
    for (const TextTable::Column& column : table_.columns) titles.emplace_back(column.title);
    std::string lines = styled(line(titles, columns), "2", colour_) + '\n';
    for (const auto& row : table_.rows) {
      const auto says_more = [&](std::size_t column) {
        return column >= table_.key_columns && !row[column].text.empty();
      };
      if (is_first || std::any_of(columns.begin(), columns.end(), says_more)) lines += line(row, columns) + '\n';
    }
    return lines;
  }

  [[nodiscard]] std::string line(const std::vector<TextTable::Entry>& row,
                                 const std::vector<std::size_t>& columns) const {
    std::string text;
    Index room = terminal_width;
    for (const std::size_t column : columns) {
      const Index width = std::min(widths_[column], room);
      const std::string cell = (column + 1 < widths_.size() ? abridged : shortened)(printable(row[column].text), width);
      const std::string padding(std::max<Index>(0, width - display_width(cell)), ' ');
      const std::string shown = styled(cell, "1", colour_ && row[column].strong);
      text += (table_.columns[column].numeric ? padding + shown : shown + padding) + std::string(gap, ' ');
      room -= width + gap;
    }
    return text.substr(0, text.find_last_not_of(' ') + 1);
  }

  const TextTable& table_;
  bool colour_;
  Indices widths_;
};

}  // namespace

std::string to_text(const Reportable& result, bool colour) {
  const Summary summary = summary_of(result);
  std::string text;
  Index label_width = 0;
  for (const auto& fact : summary.facts) label_width = std::max(label_width, display_width(fact.first) + gap);
  for (const auto& [label, fact] : summary.facts)
    text += label.empty() ? "\n" : wrapped_fact(label + std::string(label_width - display_width(label), ' '), fact);
  for (const TextTable& table : summary.tables) {
    if (!table.rows.empty()) text += (text.empty() ? "" : "\n") + TableLayout(table, colour).text();
  }
  if (!text.empty() && summary.verdict.size() + summary.footnotes.size() > 0) text += '\n';
  for (const std::string& sentence : summary.verdict) text += wrapped("", sentence);
  for (const std::string& footnote : summary.footnotes) text += styled(wrapped("", footnote), "2", colour);
  return text;
}

}  // namespace foldwise
