// Finds where the table of a delimited file starts, and what its columns are called.
#include <fmt/core.h>

#include <algorithm>
#include <foldwise/errors.hpp>
#include <map>
#include <set>

#include "options/messages.hpp"
#include "read/delimited.hpp"
#include "read/margin.hpp"
#include "read/records.hpp"
#include "read/sample.hpp"
#include "text/names.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

using Kind = Cell::Kind;
using RowSpan = std::span<const SampleRow>;

/// A name with a line break could not be typed, and would break the lines of a table of results.
std::string on_one_line(const std::string& name) {
  return name.find_first_of("\r\n") == std::string::npos ? name : single_spaced(name);
}

class HeaderSearch {
 public:
  HeaderSearch(const Top& top, const Sample& sample)
      : top_(top), width_(sample.width), rows_(sample.rows), by_blanks_(sample.delimiter == ' ') {}

  struct Found {
    const SampleRow* header;
    RowSpan body;
  };

  Found run(Remarks& remarks) const {
    std::size_t first = 0;
    while (first + 1 < rows_.size() && is_preamble(first)) ++first;
    const SampleRow& row = rows_[first];
    const SampleRow* above = first > 0 ? &rows_[first - 1] : nullptr;
    const RowSpan from_here = rows_.subspan(first);

    if (top_.options.header == false) return {nullptr, from_here};
    if (is_header(row, from_here.subspan(1))) return {&row, from_here.subspan(1)};
    if (above != nullptr &&
        (above->comment ? fits(*above)
                        : above->width() != width_ && above->used_width() > std::max<Index>(1, width_ / 2)) &&
        (!above->comment || is_header(*above, from_here) || row.count(Kind::number) == 0)) {
      return {above, from_here};
    }
    if (top_.options.header == true) return {&row, from_here.subspan(1)};
    if (!top_.training.header || has_numeric_column(from_here.subspan(from_here.size() > 1 ? 1 : 0))) {
      remarks.notes.emplace_back(
          compose("No header was found, so columns go by their numbers. If there is one, pass [header yes]."));
      return {nullptr, from_here};
    }
    remarks.notes.emplace_back(
        compose("Every column is text, so the first row is taken as the header. If not, pass [header no]."));
    return {&row, from_here.subspan(1)};
  }

 private:
  /// A row of the table's width, or a header that lacks the name of the first column or a last separator.
  [[nodiscard]] bool fits(const SampleRow& row) const {
    return row.width() >= width_ - 1 && row.used_width() <= width_;
  }

  /// A comment, a title, or a row of captions above the header. A row that starts with a number is none of these.
  [[nodiscard]] bool is_preamble(std::size_t index) const {
    const SampleRow& row = rows_[index];
    const SampleRow& next = rows_[index + 1];
    if (row.comment) return row.width() != width_ || !next.comment || !rows_.back().comment;
    if (row.width() != width_ &&
        (row.count(Kind::number) == row.width() || (row.width() > 1 && row.starts_with(Kind::number))))
      return false;
    if (!fits(row)) return true;
    if (top_.options.header == false) return row.width() < width_;
    const Index filled = row.width() - std::count(row.cells.begin(), row.cells.end(), "");
    if (top_.options.header == true && is_title_above_names(index, filled)) return true;
    // A sentence may happen to have as many words as the table has columns.
    if (filled >= width_)
      return by_blanks_ && next.count(Kind::text) == width_ && has_text_above_numbers(next, rows_.subspan(index + 2));
    if (filled == 1 && width_ > 2 && row.starts_with(Kind::text) && next.count(Kind::text) == width_) return true;
    // It has gaps. It is a title if a fuller row of names follows, or follows further titles.
    for (std::size_t later = index + 1; later + 1 < rows_.size(); ++later) {
      const SampleRow& other = rows_[later];
      if (other.count(Kind::text) > filled && other.count(Kind::text) >= width_ - 1 && other.count(Kind::number) == 0 &&
          has_text_above_numbers(other, rows_.subspan(later + 1))) {
        return true;
      }
      if (other.width() - std::count(other.cells.begin(), other.cells.end(), "") > std::max<Index>(2, width_ / 2) ||
          other.starts_with(Kind::number) || later > index + 20) {
        break;
      }
    }
    return row.width() == 1 && width_ == 2 && next.count(Kind::number) == 0;
  }

  /// Names such as 2023 and 2024 look like data. But if the user says that there is a header, a lone text is not it.
  [[nodiscard]] bool is_title_above_names(std::size_t index, Index filled) const {
    if (width_ < 3 || !rows_[index].starts_with(Kind::text) || (index == 0 ? filled > 1 : 2 * filled > width_))
      return false;
    const RowSpan below = rows_.subspan(index + 1);
    const auto full = std::ranges::find_if(
        below, [&](const SampleRow& row) { return 2 * (row.width() - std::ranges::count(row.cells, "")) > width_; });
    return below.end() - full > 1 && !full->starts_with(Kind::number) &&
           std::find(full->cells.begin() + 1, full->cells.end(), "") - full->cells.begin() >= width_;
  }

  [[nodiscard]] static bool is_numeric(RowSpan body, Index column) {
    Index balance = 0;
    for (const SampleRow& row : body) {
      if (column < row.width() && !row.comment)
        balance += row.kinds[column] == Kind::number ? 1 : row.kinds[column] == Kind::text ? -1 : 0;
    }
    return balance > 0;
  }

  [[nodiscard]] static bool has_numeric_column(RowSpan body) {
    for (Index column = 0; column < body.front().width(); ++column) {
      if (is_numeric(body, column)) return true;
    }
    return false;
  }

  [[nodiscard]] bool has_text_above_numbers(const SampleRow& row, RowSpan body) const {
    const Index shift = row.width() == width_ - 1 && !body.empty() && body[0].used_width() == width_ ? 1 : 0;
    for (Index column = 0; column < row.width(); ++column) {
      if (row.kinds[column] == Kind::text && is_numeric(body, column + shift)) return true;
    }
    return false;
  }

  /// Whether the row is 0, 1, 2..., as pandas names unnamed columns. An empty name for its index may come first.
  [[nodiscard]] static bool counts_from_zero(const SampleRow& row) {
    const Index first = row.width() > 0 && row.cells[0].empty() ? 1 : 0;
    for (Index column = first; column < row.width(); ++column) {
      if (row.cells[column] != std::to_string(column - first)) return false;
    }
    return row.width() >= 4 - first;
  }

  [[nodiscard]] bool repeats_training_names(const SampleRow& row) const {
    const std::set<std::string> known(top_.training.names.begin(), top_.training.names.end());
    const Index matches = std::count_if(row.cells.begin(), row.cells.end(),
                                        [&](const std::string& cell) { return known.contains(on_one_line(cell)); });
    return 2 * matches > row.width();
  }

  [[nodiscard]] bool is_header(const SampleRow& row, RowSpan body) const {
    if (!top_.training.header && row.count(Kind::number) > 0) return false;
    return has_text_above_numbers(row, body) || counts_from_zero(row) || repeats_training_names(row);
  }

  const Top& top_;
  Index width_;
  RowSpan rows_;
  bool by_blanks_;
};

/// Finds the header of a table with notes or calculations beside it, and takes those out of the header's row.
std::optional<HeaderSearch::Found> header_beside_margin(const Top& top, Sample& sample) {
  const Sample inner = without_margin(sample);
  if (inner.rows.empty()) return std::nullopt;
  Remarks doubts;
  const SampleRow* found = HeaderSearch(top, inner).run(doubts).header;
  if (found == nullptr || !doubts.notes.empty()) return std::nullopt;
  const auto header = std::ranges::find(sample.rows, found->offset, &SampleRow::offset);
  if (!has_unnamed_cells(sample, *header, inner.width)) return std::nullopt;
  clear_calculations(*header, inner.width);
  return HeaderSearch::Found{&*header, RowSpan(header + 1, sample.rows.end())};
}

/// Whether a header that is one name short stands above row names, as R writes them: the first cells all differ, and at
/// least half the rows fill the last column.
bool starts_with_row_names(RowSpan body, Index width) {
  std::set<std::string> names;
  const auto filled =
      std::count_if(body.begin(), body.end(), [&](const SampleRow& row) { return row.used_width() == width; });
  return 2 * filled >= std::ssize(body) && std::all_of(body.begin(), body.end(), [&](const SampleRow& row) {
           return row.comment || (row.width() > 0 && names.insert(row.cells[0]).second);
         });
}

/// The header's cells, one a column.
std::vector<std::string> header_cells(const Top& top, const Sample& sample, const HeaderSearch::Found& found,
                                      Remarks& remarks) {
  Index used = 0;
  for (const SampleRow& row : found.body) {
    if (row.width() == sample.width) used = std::max(used, row.used_width());
  }
  if (found.header == nullptr) return std::vector<std::string>(used > 0 ? used : sample.width);

  std::vector<std::string> cells = found.header->cells;
  std::ranges::transform(cells, cells.begin(), on_one_line);
  if (found.header->comment && !cells.empty() && cells.front().empty()) cells.front() = "#";
  if (std::ssize(cells) == sample.width - 1 && starts_with_row_names(found.body, sample.width)) {
    remarks.notes.emplace_back("The header is one name short, so the first column is taken as row names.");
    cells.insert(cells.begin(), "");
  }
  while (std::ssize(cells) > std::max<Index>(used, 1) && cells.back().empty()) cells.pop_back();
  if (2 * found.header->count(Kind::number) > found.header->width()) {
    remarks.warnings.push_back(
        compose("{} {} is taken as the header, though most of its cells are numbers. If it is data, pass [header no].",
                top.sheet ? "Row" : "Line", found.header->line));
  }
  return cells;
}

std::vector<Declaration> name_columns(const std::vector<std::string>& cells, Remarks& remarks) {
  std::set<std::string> taken(cells.begin(), cells.end());
  std::map<std::string, Index> seen;
  std::vector<Declaration> columns;
  for (const std::string& cell : cells) {
    Declaration& column = columns.emplace_back(Declaration{.name = cell, .unnamed = cell.empty()});
    if (++seen[cell] == 1 && !cell.empty()) continue;
    column.name = cell.empty() ? fmt::format("column_{}", columns.size()) : fmt::format("{}_{}", cell, seen[cell]);
    while (!taken.insert(column.name).second) column.name += '_';
    if (!cell.empty() && remarks.warnings.size() < 10) {
      remarks.warnings.push_back(fmt::format("Column {} repeats the name {}, and is called {}.", columns.size(),
                                             in_quotes(cell), column.name));
    }
  }
  return columns;
}

bool quotes_everything(RowSpan body) {
  return std::none_of(body.begin(), body.end(),
                      [](const SampleRow& row) { return row.has_bare_cell && !row.comment; }) &&
         std::any_of(body.begin(), body.end(), [](const SampleRow& row) { return row.count(Kind::number) > 0; });
}

/// Names the columns of a file without a header by position. It must have all the training file's columns, or all but
/// the target.
std::vector<std::string> inherited_names(const Top& top, Index width) {
  std::vector<std::string> names = top.training.names;
  if (width == std::ssize(names) - 1 && top.training.target >= 0) names.erase(names.begin() + top.training.target);
  if (width == std::ssize(names)) return names;
  throw InvalidInput(fmt::format(
      "{} has no header and {}, where the training file had {}.\nGive it the same columns, with or without the target.",
      top.file, counted(width, "column"), names.size()));
}

}  // namespace

Layout delimited_layout(const Top& top) {
  Sample sample = take_sample(top);
  if (sample.rows.empty() || sample.width == 0) {
    const bool has_quote = top.text.find('"') != std::string_view::npos;
    throw InvalidInput(has_quote ? top.file + " has no whole row. Is a quote left open in its first line?"
                                 : top.file + " is empty. Export the table again.");
  }
  require_few_columns(top.file, sample.width);

  Layout layout{.format = "csv", .delimiter = sample.delimiter};
  const std::optional<HeaderSearch::Found> beside_margin = header_beside_margin(top, sample);
  const HeaderSearch::Found found = beside_margin ? *beside_margin : HeaderSearch(top, sample).run(layout.remarks);
  const SampleRow& first = found.header != nullptr ? *found.header : found.body.front();
  layout.has_preamble = &first != sample.rows.data();
  if (layout.has_preamble || top.sheet) layout.first_line = first.line;

  std::vector<std::string> cells = header_cells(top, sample, found, layout.remarks);
  if (found.header == nullptr && !top.training.header) cells = inherited_names(top, std::ssize(cells));
  layout.header = found.header != nullptr;
  layout.quotes_everything = quotes_everything(found.body);
  layout.columns = name_columns(cells, layout.remarks);
  layout.syntax = std::make_shared<DelimitedSyntax>(sample.delimiter, std::ssize(cells));

  const std::size_t start = layout.header ? first.offset : first.gap_offset;
  RecordCursor cursor(top.text.substr(start), top.complete, layout.syntax.get(),
                      layout.header ? first.line : first.gap_line);
  if (const std::optional<Record> header = layout.header ? cursor.next() : std::nullopt)
    warn_of_swallowed_rows(top.file, *layout.syntax, *header, cursor, layout.remarks);
  layout.body_offset = start + cursor.offset();
  layout.body_line = cursor.line();
  return layout;
}

}  // namespace foldwise
