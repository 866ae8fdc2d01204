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

  /// The end of the record at the start of `text`, whose first line ends at `line_end`. The two differ only if a quoted
  /// cell holds a line break. npos if that cell is still open at the end of `text`.
  [[nodiscard]] virtual std::size_t record_end(std::string_view /*text*/, std::size_t line_end) const {
    return line_end;
  }

  /// Whether a record of several lines looks like separate rows that two stray quotes have joined.
  [[nodiscard]] virtual bool holds_rows(std::string_view /*record*/) const { return false; }

  /// An empty row has only empty cells. A comment is no row at all.
  enum class Role { row, empty_row, no_row };
  [[nodiscard]] virtual Role role(std::string_view record) const = 0;

  /// Gives exactly one cell for each column. Throws RecordFault.
  virtual void split(std::string_view record, Fields& fields) const = 0;

  /// Gives only the cells that a sparse record lists, sorted by column, and fills fields.columns. Throws RecordFault.
  virtual void split_entries(std::string_view record, Fields& fields) const {
    split(record, fields);
    fields.columns = first_indices(std::ssize(fields.cells));
  }

  /// The separator, if a record of plain numbers can be read without `split`; otherwise 0.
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

  /// The value of a cell that a sparse row omits: 0, the first level, or a gap.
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
  Index default_target = -1;       ///< The column that is the target by the format's convention, or -1.
  bool quotes_everything = false;  ///< Even numbers are quoted, so quotes do not show that a cell is text.
  Remarks remarks{};
  bool sparse = false;        ///< Its rows leave most cells out, and are to be read without them.
  Index entries = 0;          ///< If so, about how many cells the text that was seen has.
  Index first_line = 1;       ///< Of a delimited table: that of its header, or else of its first row.
  bool has_preamble = false;  ///< Text above that line is skipped.
};

/// The start of a file's text, from which its Layout is learned.
struct Top {
  const std::string& file;
  std::string_view text;
  bool complete;  ///< Nothing follows `text`.
  const ReadOptions& options;
  const TableForm& training;
  bool sheet = false;  ///< Messages say "row" and not "line".
};

Layout delimited_layout(const Top& top);
/// The layout's `syntax` is null if the text ends inside the header. The caller then tries again with more text.
Layout arff_layout(const Top& top);
Layout libsvm_layout(const Top& top);

bool looks_like_arff(std::string_view text);
/// `expected` says that the training file was LIBSVM. Then the label ?, and a file with no pairs, are accepted too.
bool looks_like_libsvm(std::string_view text, bool expected);

}  // namespace foldwise
