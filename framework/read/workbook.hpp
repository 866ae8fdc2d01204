// What the host needs of an xlsx workbook. The code behind it lives in a module of its own, framework/workbook, so
// that a run on a text file loads none of its libraries.
#pragma once

#include <compare>
#include <cstdint>
#include <deque>
#include <foldwise/rows.hpp>
#include <map>
#include <memory>
#include <memory_resource>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace foldwise {

/// Both count from 1, so B7 is row 7 and column 2.
struct CellAddress {
  std::int32_t row = 0;
  std::int16_t column = 0;

  friend bool operator==(const CellAddress&, const CellAddress&) = default;
  friend std::strong_ordering operator<=>(const CellAddress&, const CellAddress&) = default;

  /// Such as "B7".
  [[nodiscard]] std::string name() const {
    std::string prefix;
    for (int rest = column; rest > 0; rest = (rest - 1) / 26)
      prefix.insert(prefix.begin(), static_cast<char>('A' + (rest - 1) % 26));
    return prefix + std::to_string(row);
  }
};

struct SheetCell {
  const char* start;
  CellAddress address;
  std::uint32_t size;
  bool number;  ///< The text spells a stored number in C's notation. Text that only looks like one does not count.

  [[nodiscard]] std::string_view text() const { return {start, size}; }
};

struct Sheet {
  std::deque<SheetCell> cells;                      ///< Those that are not empty, row by row and from the left.
  std::map<CellAddress, std::int32_t> merged_down;  ///< The last row of each merged range, by its first cell.
  std::set<Index> hidden_rows;                      ///< By hand or by a filter.
  std::set<Index> hidden_columns;
  /// It has formulas, all of them store 0, and the workbook asks to be recalculated when it is opened.
  bool formulas_look_uncalculated = false;
  /// Owns the cells' text.
  std::unique_ptr<std::pmr::monotonic_buffer_resource> memory = std::make_unique<std::pmr::monotonic_buffer_resource>();
};

/// Its functions throw InvalidInput, with a message that does not name the file or the sheet.
class Workbook {
 public:
  virtual ~Workbook() = default;

  /// In the order of their tabs. A sheet that is only a chart is not among them.
  [[nodiscard]] virtual const std::vector<std::string>& sheet_names() const = 0;
  [[nodiscard]] virtual bool has_content(Index sheet) const = 0;
  [[nodiscard]] virtual bool is_hidden(Index sheet) const = 0;
  /// The sheet may outlive the workbook.
  [[nodiscard]] virtual Sheet read(Index sheet) const = 0;
};

/// The function that the module exports as foldwise_open_workbook. It returns null for a zip archive that is not a
/// workbook. The caller owns the result, and must keep the bytes alive as long as it.
using OpenWorkbook = Workbook* (*)(const char* bytes, std::size_t size);

}  // namespace foldwise
