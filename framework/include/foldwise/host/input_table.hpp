// Rows before their columns have roles: typed columns in memory, or a file. foldwise.hpp does not include this header.
#pragma once

#include <foldwise/host/number_view.hpp>
#include <foldwise/host/saved_model.hpp>

// As Apache Arrow's C data interface defines them.
struct ArrowSchema;
struct ArrowArray;
struct ArrowArrayStream;

namespace foldwise {

struct MemoryRows;

/// A study of a table in memory gives the same result as one of a file with the same cells. Numbers and codes are
/// borrowed, and must stay as they are for as long as the table is used; words are copied. A Dataset that was read from
/// it has its own copy. Its functions throw InvalidInput.
class FOLDWISE_API InputTable {
 public:
  /// An empty table. Messages refer to it by `name`.
  explicit InputTable(std::string name = "the table");
  /// A table that stands for a file. The file is read each time that the table is used, and no columns can be added.
  static InputTable of_file(const std::filesystem::path& file);
  InputTable(InputTable&&) = default;
  InputTable& operator=(InputTable&&) = default;

  /// `gaps` is an optional mask with one byte for each row, which is not 0 where the value is missing.
  void add_numbers(const std::string& name, Index rows, NumberView numbers, const std::uint8_t* gaps = nullptr);
  /// Strings, which are typed as the cells of a file are: as categories, free text, dates or numbers. An empty one is
  /// missing. A few distinct numbers that are written as text stay categories.
  void add_words(const std::string& name, std::span<const std::string> words);
  /// The same, as codes: each is an index into `words`, or below 0 for a missing value.
  void add_words(const std::string& name, Index rows, NumberView codes, std::vector<std::string> words);
  /// A categorical column, as codes. Each of `levels` is a category whatever it looks like, even "NA".
  void add_categories(const std::string& name, Index rows, NumberView codes, std::vector<std::string> levels);
  /// `seconds` are since 1970 in UTC. `offsets` are the seconds by which each row's clock is ahead of that, or null.
  void add_dates(const std::string& name, Index rows, const double* seconds, const double* offsets = nullptr);
  /// A placeholder for a column whose `content` no model can take, such as "lists". It is an error only if a study uses
  /// it.
  void add_unusable(const std::string& name, const std::string& content);

  /// Columns of numbers, none of which is ever taken for an id. Each starts `column_stride` bytes after the last. They
  /// are called x1, x2... unless they are given `names`.
  void add_matrix(Index rows, Index columns, NumberView first_column, Index column_stride,
                  const std::vector<std::string>& names = {});
  /// The same as compressed rows, without offsets and factors. A table has at most one such matrix.
  void add_sparse(const Matrix& matrix, const std::vector<std::string>& names = {});

  /// The columns of an Arrow record batch, or of a stream of them. The table takes these over, and releases them,
  /// even if it refuses them.
  void add_arrow(ArrowSchema* schema, ArrowArray* batch);
  void add_arrow(ArrowArrayStream* batches);

  /// For the library's own use.
  [[nodiscard]] const MemoryRows& rows() const { return *rows_; }

 private:
  std::shared_ptr<MemoryRows> rows_;
};

/// Gives the columns their roles, as Dataset::read does for a file.
FOLDWISE_API Dataset read_dataset(const InputTable& table, const Roles& roles, const ReadOptions& options = {},
                                  const InputTable* test = nullptr);

FOLDWISE_API Inspection inspect(const InputTable& table, const ReadOptions& options = {});

/// A prediction for each row. Columns match by name, and those that the model does not need are passed over.
FOLDWISE_API PredictResult predict(const SavedModel& model, const InputTable& table, const ReadOptions& options = {});
/// The same with an interval or a threshold. PredictOptions::keep must be empty.
FOLDWISE_API PredictResult predict(const SavedModel& model, const InputTable& table, const PredictOptions& options);

/// One column as it was read: numbers, or else indices into `words`. NaN is a missing value.
using ColumnVisitor =
    std::function<void(const std::string& name, std::span<const double> cells, std::span<const std::string> words)>;

/// Gives each column in turn, with the rows as read_dataset numbers them. Sparse rows are refused.
FOLDWISE_API void read_columns(const InputTable& table, const ReadOptions& options, const ColumnVisitor& visit);

}  // namespace foldwise
