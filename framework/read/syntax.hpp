// How a format lays out its rows. Each format is reduced to this, so that cells are typed in one place.
#pragma once

#include <algorithm>
#include <foldwise/host/dataset.hpp>
#include <list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "read/table_source.hpp"

namespace foldwise {

/// The text of one row, without its line end.
struct Record {
  std::string_view text;
  Index line;
};

/// The cells of one record. They point into it, or into `unescaped`.
struct Fields {
  std::vector<std::string_view> cells;
  std::list<std::string> unescaped;
  Indices quoted;   ///< The cells of delimited text that were in quotes, in order.
  Indices columns;  ///< Only after Syntax::split_entries: the column of each cell.

  void clear() {
    columns.clear();
    cells.clear();
    unescaped.clear();
    quoted.clear();
  }

  [[nodiscard]] bool is_quoted(Index column) const { return std::binary_search(quoted.begin(), quoted.end(), column); }
};

/// A fault in a record. Whoever catches it adds the file and the line.
struct RecordFault {
  std::string message;
  Index column = -1;  ///< From 0, if one is to blame.
};

class Syntax {
 public:
  virtual ~Syntax() = default;

  /// Where the record that starts `text` ends, given where its first line does. It is later only if a quoted cell
  /// holds a line end, and npos if that cell is still open at the end of `text`.
  [[nodiscard]] virtual std::size_t record_end(std::string_view /*text*/, std::size_t line_end) const {
    return line_end;
  }

  /// Whether the lines of a record that has several look like rows of their own, as between two stray quotes.
  [[nodiscard]] virtual bool holds_rows(std::string_view /*record*/) const { return false; }

  enum class Role { row, empty_row, no_row };
  [[nodiscard]] virtual Role role(std::string_view record) const = 0;

  /// Exactly one cell a column, or a RecordFault.
  virtual void split(std::string_view record, Fields& fields) const = 0;

  /// The cells that the record does not leave out, by rising column; or a RecordFault.
  virtual void split_entries(std::string_view record, Fields& fields) const {
    split(record, fields);
    fields.columns = first_indices(std::ssize(fields.cells));
  }

  /// The character between cells, if a record of numbers in C's notation needs nothing more to be read; else 0.
  [[nodiscard]] virtual char plain_separator() const { return 0; }
};

/// What a format may say of a column.
struct Declaration {
  enum class Type { unknown, numeric, nominal, text, date };

  std::string name{};
  bool unnamed = false;  ///< The name was made up.
  Type type = Type::unknown;
  std::vector<std::string> levels{};  ///< Of a nominal column.
  std::string date_pattern{};         ///< Of a column of dates, if it has one.
  bool may_be_id = true;
  bool marks_groups = false;  ///< As in TableColumn.

  /// What a cell stands for that a sparse row leaves out: 0, the first level, or a gap.
  [[nodiscard]] std::string_view left_out() const {
    if (type == Type::numeric) return "0";
    return levels.empty() ? std::string_view() : levels.front();
  }
};

/// All that is learned from the top of a file.
struct Layout {
  std::string format{};
  std::shared_ptr<const Syntax> syntax{};
  std::vector<Declaration> columns{};
  std::size_t body_offset = 0;
  Index body_line = 1;
  bool header = true;
  char delimiter = 0;              ///< A blank stands for runs of blanks.
  Index default_target = -1;       ///< If the format has a custom.
  bool quotes_everything = false;  ///< Numbers too, so quotes do not show that a cell is text.
  Remarks remarks{};
  bool sparse = false;  ///< Its rows leave most cells out, and are to be read without them.
  Index entries = 0;    ///< If so, about how many cells the text that was seen has.
};

/// The text that a Layout is learned from.
struct Top {
  const std::string& file;
  std::string_view text;
  bool complete;  ///< Nothing follows `text`.
  const ReadOptions& options;
  const TableForm& training;
};

Layout delimited_layout(const Top& top);
/// It has no syntax if the text ends inside the header, and more follows.
Layout arff_layout(const Top& top);
Layout libsvm_layout(const Top& top);

bool looks_like_arff(std::string_view text);
/// If it is `expected`, rows with no label or no pair count as well.
bool looks_like_libsvm(std::string_view text, bool expected);

}  // namespace foldwise
