#include "read/sheet_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <foldwise/errors.hpp>

#include "read/cells.hpp"
#include "read/limits.hpp"
#include "system/memory.hpp"
#include "text/csv.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

using CellIterator = std::deque<SheetCell>::const_iterator;

CellIterator end_of_row(const Sheet& sheet, const CellIterator& first) {
  return std::find_if(first, sheet.cells.end(),
                      [&](const SheetCell& cell) { return cell.address.row != first->address.row; });
}

bool is_left_of(const SheetCell& one, const SheetCell& other) { return one.address.column < other.address.column; }

/// A stray cell far from the table would make millions of empty ones.
void require_compact(const Sheet& sheet) {
  const CellAddress lowest = sheet.cells.back().address;
  const CellAddress rightmost = std::max_element(sheet.cells.begin(), sheet.cells.end(), is_left_of)->address;
  const Index spanned = Index{lowest.row} * rightmost.column;
  if (spanned <= std::max(limits::small_sheet_cells, limits::workbook_ratio * std::ssize(sheet.cells))) return;
  throw InvalidInput(fmt::format(
      "it reaches to {}, and so spans {} with only {}. The limit is {} cells for each value.\nDelete the stray cells "
      "far from the table.",
      lowest == rightmost ? lowest.name() : lowest.name() + " and " + rightmost.name(), counted(spanned, "cell"),
      counted(std::ssize(sheet.cells), "value"), limits::workbook_ratio));
}

/// Where the table lies in the sheet. Its columns are those in use from `full_row` down, so that a title in A1 adds
/// none to a table that starts in C3. TextSource finds the header later.
struct SheetFrame {
  Index full_row;  ///< The first row with more than half as many values as the fullest row.
  bool named;      ///< That row has no stored number, so it may be the header.
  Indices places;  ///< Where each column of the sheet stands in the table, or -1.
  Index width = 0;
};

SheetFrame frame_of(const Sheet& sheet) {
  Index fullest = 0;
  for (auto row = sheet.cells.begin(); row != sheet.cells.end(); row = end_of_row(sheet, row))
    fullest = std::max(fullest, end_of_row(sheet, row) - row);
  auto full = sheet.cells.begin();
  while (2 * (end_of_row(sheet, full) - full) <= fullest) full = end_of_row(sheet, full);
  const bool named = std::none_of(full, end_of_row(sheet, full), [](const SheetCell& cell) { return cell.number; });

  const auto [left, right] = std::minmax_element(full, sheet.cells.end(), is_left_of);
  std::vector<bool> used(right->address.column + 1);
  std::for_each(full, sheet.cells.end(), [&](const SheetCell& cell) { used[cell.address.column] = true; });
  SheetFrame frame{full->address.row, named, Indices(used.size(), -1)};
  // An empty column is dropped as spacing, unless there is no header: the user then refers to columns by number.
  for (Index column = left->address.column; column < std::ssize(used); ++column) {
    if (used[column] || !named) frame.places[column] = frame.width++;
  }
  return frame;
}

/// Whether some text is a number with a comma, which could make the reader take a stored 1.234 for 1234.
bool has_comma_in_a_number(const Sheet& sheet) {
  return std::any_of(sheet.cells.begin(), sheet.cells.end(), [](const SheetCell& cell) {
    return !cell.number && cell.text().find_first_of(",.") != std::string_view::npos &&
           (read_cell(cell.text()).marks & (marks::comma | marks::unsure_comma)) != 0;
  });
}

class SheetWriter {
 public:
  SheetWriter(const Sheet& sheet, char decimal, double most_bytes)
      : sheet_(sheet),
        frame_(frame_of(sheet)),
        decimal_(decimal),
        must_prove_points_(decimal == '.' && has_comma_in_a_number(sheet)),
        most_bytes_(most_bytes),
        slots_(frame_.width) {}

  SheetText write() && {
    reserve();
    result_.width = frame_.width;
    Index row = 1;
    for (auto first = sheet_.cells.begin(); first != sheet_.cells.end(); ++row) {
      if (first->address.row == row) {
        const CellIterator end = end_of_row(sheet_, first);
        std::for_each(first, end, [&](const SheetCell& cell) { place(cell); });
        // With empty cells after it, a title could pass for a header that lacks names.
        const bool title = frame_.named && row < frame_.full_row && end - first == 1 && slots_[0].cell == &*first;
        write_row(row, title && !first->number ? 1 : frame_.width);
        first = end;
      } else if (row > frame_.full_row) {
        result_.empty_rows.push_back(row);
      }
      result_.text += '\n';
      ++line_;
    }
    return std::move(result_);
  }

 private:
  /// The cell that a column shows, and down to which row. That is below the cell's own row if it is merged downwards.
  struct Slot {
    const SheetCell* cell = nullptr;
    Index last_row = 0;
  };

  /// A shared string is stored once but may fill every cell, so the text can be far larger than the workbook.
  void require_within_limit(std::size_t bytes) const {
    if (static_cast<double>(bytes) <= most_bytes_) return;
    throw InvalidInput(fmt::format(
        "its text expands past {}, which is the limit for a workbook of this size. If it really is a table, save it "
        "as CSV.",
        byte_text(most_bytes_)));
  }

  void reserve() {
    std::size_t bytes = sheet_.cells.back().address.row * frame_.width;
    for (const SheetCell& cell : sheet_.cells) bytes += cell.size + (cell.number ? 0 : 2);
    require_within_limit(bytes);
    require_memory(static_cast<double>(bytes), "its text", "Take fewer rows or columns.");
    result_.text.reserve(bytes);
  }

  void place(const SheetCell& cell) {
    const Index column = cell.address.column < std::ssize(frame_.places) ? frame_.places[cell.address.column] : -1;
    if (column < 0) return result_.cells_aside.push_back(cell.address.name());
    const auto merged = sheet_.merged_down.find(cell.address);
    slots_[column] = {&cell, merged == sheet_.merged_down.end() ? cell.address.row : merged->second};
  }

  void write_row(Index row, Index width) {
    for (Index column = 0; column < width; ++column) {
      if (column > 0) result_.text += ',';
      if (slots_[column].last_row < row) continue;
      const SheetCell& cell = *slots_[column].cell;
      if (cell.number) {
        write_number(cell.text());
      } else {
        write_text(std::string(cell.text()), row, column);
      }
      require_within_limit(result_.text.size());
    }
  }

  void write_number(std::string_view number) {
    if (const std::size_t point = number.find('.'); decimal_ == ',' && point != std::string_view::npos) {
      result_.text += fmt::format("\"{},{}\"", number.substr(0, point), number.substr(point + 1));
      return;
    }
    result_.text += number;
    // TextSource could take 1.234 for thousands, but not 1.2340.
    if (must_prove_points_ && plain_marks(number) == marks::unsure_point) result_.text += '0';
  }

  void write_text(std::string text, Index row, Index column) {
    // The note that says where the table starts counts lines, so a title must not add any.
    if (row < frame_.full_row) std::replace(text.begin(), text.end(), '\n', ' ');
    for (Index count = std::count(text.begin(), text.end(), '\n'); count > 0; --count)
      result_.continued_lines.push_back(++line_);
    const std::string cell = csv_cell(text);
    const bool like_comment = column == 0 && (cell.starts_with('`') ||
                                              (cell.starts_with('#') && read_cell(cell).kind != Cell::Kind::missing));
    result_.text += like_comment ? '"' + cell + '"' : cell;
  }

  const Sheet& sheet_;
  SheetFrame frame_;
  char decimal_;
  bool must_prove_points_;
  double most_bytes_;
  std::vector<Slot> slots_;
  SheetText result_;
  Index line_ = 1;
};

}  // namespace

SheetText sheet_text(const Sheet& sheet, char decimal, double most_bytes) {
  require_compact(sheet);
  return SheetWriter(sheet, decimal, most_bytes).write();
}

}  // namespace foldwise
