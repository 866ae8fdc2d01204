#include <fmt/core.h>

#include <foldwise/host/input_table.hpp>

#include "api/spelling.hpp"
#include "read/memory/arrow.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

void require_cells(const std::string& name, Index rows, const void* first) {
  if (rows < 0 || (rows > 0 && first == nullptr))
    throw InvalidInput(fmt::format("column {} needs a count of rows, and an array of that length.", in_quotes(name)));
}

}  // namespace

InputTable::InputTable(std::string name) : rows_(std::make_shared<MemoryRows>()) {
  rows_->header.source = std::move(name);
}

InputTable InputTable::of_file(const std::filesystem::path& file) {
  InputTable table;
  table.rows_->file = file;
  return table;
}

void InputTable::add_numbers(const std::string& name, Index rows, NumberView numbers, const std::uint8_t* gaps) {
  require_cells(name, rows, numbers.first);
  rows_->add(name, rows, column_of_numbers(numbers, gaps));
}

void InputTable::add_words(const std::string& name, std::span<const std::string> words) {
  WordCollector collector;
  for (const std::string& word : words) collector.add(word);
  rows_->add(name, std::ssize(words), std::move(collector).column(MemoryColumn::Kind::words));
}

void InputTable::add_words(const std::string& name, Index rows, NumberView codes, std::vector<std::string> words) {
  require_cells(name, rows, codes.first);
  rows_->add(name, rows, column_of_codes(MemoryColumn::Kind::words, codes, std::move(words)));
}

void InputTable::add_categories(const std::string& name, Index rows, NumberView codes,
                                std::vector<std::string> levels) {
  require_cells(name, rows, codes.first);
  rows_->add(name, rows, column_of_codes(MemoryColumn::Kind::categories, codes, std::move(levels)));
}

void InputTable::add_dates(const std::string& name, Index rows, const double* seconds, const double* offsets) {
  require_cells(name, rows, seconds);
  rows_->add(name, rows, column_of_dates(bridge::span_of(seconds, rows), bridge::span_of(offsets, rows)));
}

void InputTable::add_unusable(const std::string& name, const std::string& content) {
  rows_->add(name, -1, {.kind = MemoryColumn::Kind::unusable, .content = content});
}

void InputTable::add_matrix(Index rows, Index columns, NumberView first_column, Index column_stride,
                            const std::vector<std::string>& names) {
  NumberView numbers = first_column;
  for (const std::string& name : names_of_matrix(names, columns)) {
    require_cells(name, rows, first_column.first);
    MemoryColumn column = column_of_numbers(numbers);
    column.may_be_id = false;
    rows_->add(name, rows, std::move(column));
    if (rows > 0) numbers.first = static_cast<const char*>(numbers.first) + column_stride;
  }
}

void InputTable::add_sparse(const Matrix& matrix, const std::vector<std::string>& names) {
  rows_->add_sparse(matrix, names);
}

void InputTable::add_arrow(ArrowSchema* schema, ArrowArray* batch) { add_arrow_batch(schema, batch, *rows_); }
void InputTable::add_arrow(ArrowArrayStream* batches) { add_arrow_stream(batches, *rows_); }

void read_columns(const InputTable& table, const ReadOptions& options, const ColumnVisitor& visit) {
  const Table read =
      on_threads(options.jobs, [&] { return read_whole(*open_rows(table.rows(), options, Reading::whole)); });
  if (read.sparse) throw InvalidInput(read.source + " has sparse rows, which cannot be given column by column.");
  for (Index column = 0; column < read.width(); ++column)
    visit(read.names[column], read.columns[column].cells.values(), read.columns[column].words);
}

}  // namespace foldwise
