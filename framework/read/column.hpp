// One column of a table. It owns its cells, and needs nothing of the source that made it.
#pragma once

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

  /// Columns with no values yet, interleaved in one buffer. Files are read row by row and models take rows, so this
  /// lets a FeatureStore take over the buffer, where a second one would cost a tenth of a large ridge study.
  static std::vector<Cells> allocate(Index columns, Index rows);

  [[nodiscard]] double& operator[](Index row) const { return first_[row * stride_]; }
  [[nodiscard]] Index size() const { return rows_; }
  [[nodiscard]] std::vector<double> values() const;

  /// The buffer of `allocate`, if they are in one, and how many doubles it has.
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
  time,  ///< Dates. They stay words until a role needs their order, since 01/02/2024 may not tell it.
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
  /// Why its numbers cannot be trusted, as a whole message. It matters only if they are used.
  std::string fault{};
  /// Why its numbers may not be what was meant, as a whole warning. This too matters only if they are used.
  std::string doubt{};

  bool unnamed = false;       ///< The name was made up.
  bool declared = false;      ///< The source stated its type.
  bool fixed_levels = false;  ///< The source listed its levels, so two that look alike are still two.
  bool true_dates = false;    ///< The source had dates and not text, so no pattern of the user's applies to its words.
  bool may_be_id = true;
  bool marks_groups = false;     ///< The format says that rows with the same value here belong together.
  bool has_quoted_gaps = false;  ///< A word such as "NA" is a level here only because it is in quotes.

  /// A sparse column has no `cells` and no words by row; what it holds is in Table::sparse. It is numbers, or a
  /// category whose `words` are in the order of their declaration, so that a cell that is left out is the first.
  bool sparse = false;
  Indices gap_rows{};     ///< Of a sparse column, in order.
  Indices word_counts{};  ///< Of a sparse category: how many rows have each word.

  [[nodiscard]] bool numeric() const { return type == ColumnType::number; }

  /// A cell as a level, whatever the type; nothing if it is missing. A column of numbers needs `written` for this,
  /// since the levels 01 and +1 are not the number 1.
  [[nodiscard]] std::optional<std::string> word(Index row) const;
  /// The same for all its rows at once.
  [[nodiscard]] ColumnWords as_words() const;
  /// Of a sparse column: how many of those rows, which are in order, have a gap.
  [[nodiscard]] Index sparse_gaps_in(std::span<const Index> rows) const;
};

/// The columns of a table. A sparse table may have millions, so those of its sparse columns that hold nothing but sound
/// numbers share one TableColumn, which has no name.
class TableColumns {
 public:
  TableColumns() = default;
  /// `places` has an index into `distinct` for each column.
  TableColumns(std::vector<TableColumn> distinct, Indices places)
      : distinct_(std::move(distinct)), places_(std::move(places)) {}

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

/// Tells dates, free text and categories apart by the column's words.
ColumnType type_of_words(const std::vector<std::string>& words, Index filled_cells, bool may_be_dates);

}  // namespace foldwise
