// One column of a table. It owns its cells, and needs nothing of the source that made it.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "system/memory.hpp"

namespace foldwise {

/// One double a row, a fixed stride apart. Copies share them, and keep their memory alive.
class Cells {
 public:
  Cells() = default;
  explicit Cells(std::vector<double> values);

  /// Uninitialized columns, interleaved in one row-major buffer. Files are read by rows and models take rows, so a
  /// FeatureStore can take over this buffer. Copying it would add a tenth to the time of a large ridge study.
  static std::vector<Cells> allocate(Index columns, Index rows);

  [[nodiscard]] double& operator[](Index row) const { return first_[row * stride_]; }
  [[nodiscard]] Index size() const { return rows_; }
  [[nodiscard]] std::vector<double> values() const;

  /// The shared buffer, if these cells came from `allocate`, and its size in doubles.
  [[nodiscard]] const std::shared_ptr<Buffer>& buffer() const { return buffer_; }
  [[nodiscard]] Index buffer_size() const { return buffer_ ? rows_ * stride_ : 0; }

 private:
  std::shared_ptr<Buffer> buffer_;
  std::shared_ptr<std::vector<double>> vector_;
  double* first_ = nullptr;
  Index rows_ = 0;
  Index stride_ = 1;
};

/// The cells of a column as they were written, end to end in one string.
class WrittenCells {
 public:
  void append(std::string_view text, bool missing);
  void append(const WrittenCells& more);

  [[nodiscard]] bool empty() const { return ends_.empty(); }
  [[nodiscard]] std::string_view operator[](Index row) const;
  /// Whether that text stands for a missing value, as "NA" does.
  [[nodiscard]] bool is_missing(Index row) const { return missing_[row]; }

 private:
  std::string bytes_;
  std::vector<std::size_t> ends_;
  std::vector<bool> missing_;
};

enum class ColumnType {
  number,
  category,
  time,  ///< Dates. They are kept as words until they are needed, since 01/02/2024 may be ambiguous.
  text,  ///< Words that seldom repeat.
};

/// The cells of a column as words.
struct ColumnWords {
  std::vector<std::string> distinct;  ///< Normalized and sorted.
  std::vector<double> codes;          ///< One a row: an index into those, or NaN.
};

struct TableColumn {
  std::string name{};
  ColumnType type = ColumnType::number;
  /// Numbers; or, for the other types, indices into `words`. A missing cell is NaN either way.
  Cells cells{};
  std::vector<std::string> words{};  ///< Normalized and sorted.
  WrittenCells written{};            ///< Empty unless the source was asked for it.

  Index missing = 0;
  Index blanks = 0;   ///< Of the missing cells among numbers: words such as "none", which could be levels.
  Index numbers = 0;  ///< Cells that read as numbers, also in a column of another type.
  Index texts = 0;    ///< Cells that are neither numbers nor any way to write a gap.
  std::string unit{};
  std::string date_pattern{};  ///< If the source declared one.
  /// An error message if its numbers cannot be trusted. It is raised only if the column is used.
  std::string fault{};
  /// A warning if its numbers may have been misread. It is shown only if the column is used.
  std::string doubt{};

  bool unnamed = false;       ///< The name was made up.
  bool declared = false;      ///< The source stated its type.
  bool fixed_levels = false;  ///< The source listed its levels, so levels that look alike are not merged.
  bool true_dates = false;    ///< The source held dates and not text, so the user's date pattern does not apply.
  bool may_be_id = true;
  bool marks_groups = false;     ///< The format says that rows with the same value here belong together.
  bool has_quoted_gaps = false;  ///< A word such as "NA" is a level here only because it is in quotes.

  /// A sparse column has no `cells`; its values are in Table::sparse. It holds numbers or categories. The `words` of a
  /// category are in their declared order, so that an omitted cell, which is 0, means the first level.
  bool sparse = false;
  Indices gap_rows{};     ///< Of a sparse column, in order.
  Indices word_counts{};  ///< Of a sparse category: how many rows have each word.

  [[nodiscard]] bool numeric() const { return type == ColumnType::number; }

  /// A cell as a level, whatever the column's type, or nothing if it is missing. A column of numbers needs `written`
  /// for this, since 01, +1 and 1 may be different levels.
  [[nodiscard]] std::optional<std::string> word(Index row) const;
  /// The same for all its rows at once.
  [[nodiscard]] ColumnWords as_words() const;
  /// For a sparse column: how many of `rows`, which must be sorted, have a gap.
  [[nodiscard]] Index sparse_gaps_in(std::span<const Index> rows) const;
};

/// The columns of a table. A sparse table may have millions, so all its columns of plain numbers, with no gap or fault,
/// share one nameless TableColumn.
class TableColumns {
 public:
  TableColumns() = default;
  /// A table of `width` columns. Those that `described` lacks are plain sparse numbers.
  TableColumns(Index width, std::map<Index, TableColumn> described);

  [[nodiscard]] const TableColumn& operator[](Index column) const { return distinct_[places_[column]]; }
  [[nodiscard]] TableColumn& operator[](Index column) { return distinct_[places_[column]]; }
  [[nodiscard]] Index size() const { return std::ssize(places_); }

  void push_back(TableColumn column) {
    places_.push_back(std::ssize(distinct_));
    distinct_.push_back(std::move(column));
  }

 private:
  std::vector<TableColumn> distinct_;
  Indices places_;
};

/// Dates if at least 95% of the distinct `words` are dates or gaps. Free text if there are more than 20 of them, and
/// more than one for every two filled cells. Otherwise a category.
ColumnType type_of_words(const std::vector<std::string>& words, Index filled_cells, bool may_be_dates);

}  // namespace foldwise
