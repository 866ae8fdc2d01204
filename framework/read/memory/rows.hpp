// The columns of a table in memory, as the caller gave them and before they are typed.
#pragma once

#include <deque>
#include <filesystem>
#include <foldwise/host/number_view.hpp>
#include <functional>
#include <map>
#include <unordered_map>

#include "read/table_source.hpp"

namespace foldwise {

struct MemoryColumn {
  enum class Kind { numbers, words, categories, dates, unusable };

  /// Writes the cells of the rows from `first` up to `end`, with NaN for a gap, `stride` doubles apart.
  using Reader = std::function<void(Index first, Index end, double* cells, Index stride)>;

  Kind kind = Kind::numbers;
  Reader read{};                     ///< Numbers, or indices into `words`.
  std::vector<std::string> words{};  ///< In any order. Those of dates are in ISO 8601's form.
  /// For 64-bit integers only: the exact digits of a row's value, which a double may not hold.
  std::function<std::string(Index row)> digits{};
  std::string content{};  ///< What an unusable column holds.
  bool may_be_id = true;

  [[nodiscard]] std::vector<double> cells(Index rows) const;
};

/// The state of an InputTable: a file's path, or columns in memory. Its functions throw InvalidInput.
struct MemoryRows {
  TableHeader header{.sheet = true, .in_memory = true};
  std::optional<std::filesystem::path> file{};  ///< If there is one, the rest is unused.
  Index count = -1;                             ///< The number of rows, or -1 until a column with cells is added.
  /// By their place in the header. Those of the sparse matrix have no entry.
  std::map<Index, MemoryColumn> columns{};
  Matrix sparse{};
  Index first_sparse = 0;

  /// `rows` is -1 for a column that has no cells.
  void add(const std::string& name, Index rows, MemoryColumn column);
  void add_sparse(const Matrix& matrix, const std::vector<std::string>& names);

 private:
  void add_name(const std::string& name, Index rows);
};

/// These two borrow their arrays.
MemoryColumn column_of_numbers(NumberView numbers, const std::uint8_t* gaps = nullptr);
MemoryColumn column_of_codes(MemoryColumn::Kind kind, NumberView codes, std::vector<std::string> words);

MemoryColumn column_owning(std::vector<double> numbers);

/// `offsets` is empty, or as for InputTable::add_dates.
MemoryColumn column_of_dates(std::span<const double> seconds, std::span<const double> offsets);

/// Gathers a column of words row by row.
class WordCollector {
 public:
  void add(std::string_view word);
  void add_gap() { codes_.push_back(undefined); }
  [[nodiscard]] MemoryColumn column(MemoryColumn::Kind kind) &&;

 private:
  std::deque<std::string> words_;
  std::unordered_map<std::string_view, Index> code_of_;
  std::vector<double> codes_;
};

/// `given`, or else x1, x2... Throws InvalidInput if there are not `count` of them.
std::vector<std::string> names_of_matrix(const std::vector<std::string>& given, Index count);

/// Opens the file of `rows`, or its columns. `rows` must outlive the source. The other arguments are as for open_table.
std::unique_ptr<TableSource> open_rows(const MemoryRows& rows, const ReadOptions& options, Reading reading,
                                       const TableForm& training = {}, SheetOption sheet = SheetOption::for_this_file);

}  // namespace foldwise
