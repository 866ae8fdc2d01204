#include "api/c/handles.hpp"
#include "api/c/json_options.hpp"

namespace foldwise {
namespace {

NumberView view_of(const fw_numbers* numbers) {
  const fw_numbers& given = required(numbers, "the fw_numbers");
  return {given.first, static_cast<NumberView::Type>(given.type), given.stride};
}

std::vector<std::string> words_of(const char* const* words, Index count) {
  if (count < 0) throw InvalidInput("the count of words is below 0.");
  return strings_of(count > 0 ? &required(words, "the list of words") : words, count);
}

/// Arrow's structs are released even if there is no table to take them.
template <class... Structs>
fw_status add_arrow_to(fw_table* table, Structs*... structs) noexcept {
  return status_of([&] {
    if (table == nullptr) InputTable().add_arrow(structs...);
    required(table, "the table").table.add_arrow(structs...);
  });
}

template <class Add>
fw_status add_to(fw_table* table, const char* name, const Add& add) noexcept {
  return status_of([&] { add(required(table, "the table").table, std::string(bridge::or_empty(name))); });
}

}  // namespace
}  // namespace foldwise

fw_status fw_table_new(const char* name, fw_table** table) {
  using namespace foldwise;
  return make_handle(table, [&] { return fw_table{name != nullptr ? InputTable(name) : InputTable()}; });
}

fw_status fw_table_of_file(const char* file, fw_table** table) {
  using namespace foldwise;
  return make_handle(table, [&] { return fw_table{InputTable::of_file(&required(file, "the file"))}; });
}

fw_status fw_table_add_numbers(fw_table* table, const char* name, const fw_numbers* numbers, const uint8_t* gaps) {
  using namespace foldwise;
  return add_to(table, name, [&](InputTable& to, const std::string& column) {
    const NumberView view = view_of(numbers);
    to.add_numbers(column, numbers->rows, view, gaps);
  });
}

fw_status fw_table_add_words(fw_table* table, const char* name, const fw_numbers* codes, const char* const* words,
                             int64_t word_count) {
  using namespace foldwise;
  return add_to(table, name, [&](InputTable& to, const std::string& column) {
    codes == nullptr ? to.add_words(column, words_of(words, word_count))
                     : to.add_words(column, codes->rows, view_of(codes), words_of(words, word_count));
  });
}

fw_status fw_table_add_categories(fw_table* table, const char* name, const fw_numbers* codes, const char* const* levels,
                                  int64_t level_count) {
  using namespace foldwise;
  return add_to(table, name, [&](InputTable& to, const std::string& column) {
    const NumberView view = view_of(codes);
    to.add_categories(column, codes->rows, view, words_of(levels, level_count));
  });
}

fw_status fw_table_add_dates(fw_table* table, const char* name, const double* seconds, const double* offsets,
                             int64_t rows) {
  using namespace foldwise;
  return add_to(table, name,
                [&](InputTable& to, const std::string& column) { to.add_dates(column, rows, seconds, offsets); });
}

fw_status fw_table_add_unusable(fw_table* table, const char* name, const char* content) {
  using namespace foldwise;
  return add_to(table, name,
                [&](InputTable& to, const std::string& column) { to.add_unusable(column, bridge::or_empty(content)); });
}

fw_status fw_table_add_matrix(fw_table* table, const char* const* names, const fw_numbers* first_column,
                              int64_t columns, int64_t column_stride) {
  using namespace foldwise;
  return status_of([&] {
    const NumberView view = view_of(first_column);
    required(table, "the table")
        .table.add_matrix(first_column->rows, columns, view, column_stride, strings_of(names, columns));
  });
}

fw_status fw_table_add_sparse(fw_table* table, const char* const* names, const fw_matrix* matrix) {
  using namespace foldwise;
  return status_of([&] {
    const Matrix rows = bridge::from_c(required(matrix, "the matrix"));
    required(table, "the table").table.add_sparse(rows, strings_of(names, rows.columns));
  });
}

fw_status fw_table_add_arrow(fw_table* table, ArrowSchema* schema, ArrowArray* batch) {
  return foldwise::add_arrow_to(table, schema, batch);
}

fw_status fw_table_add_arrow_stream(fw_table* table, ArrowArrayStream* batches) {
  return foldwise::add_arrow_to(table, batches);
}

fw_status fw_table_read(const fw_table* table, const char* options, fw_column_visitor visit, void* self) {
  using namespace foldwise;
  const auto pass_on = [&](const std::string& name, std::span<const double> cells, std::span<const std::string> words) {
    std::vector<const char*> texts;
    for (const std::string& word : words) texts.push_back(word.c_str());
    required(visit, "the visitor")(self, name.c_str(), cells.data(), std::ssize(cells), texts.data(),
                                   std::ssize(texts));
  };
  return status_of([&] { read_columns(required(table, "the table").table, read_options_from_json(options), pass_on); });
}

fw_status fw_table_inspect(const fw_table* table, const char* options, fw_result** result) {
  using namespace foldwise;
  return make_handle(result, [&] {
    return fw_result::reporting(inspect(required(table, "the table").table, read_options_from_json(options)));
  });
}

void fw_table_free(fw_table* table) { delete table; }
