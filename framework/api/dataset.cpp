#include <foldwise/host/input_table.hpp>

#include "api/spelling.hpp"
#include "data/assembly.hpp"
#include "data/inspect.hpp"
#include "read/array_source.hpp"
#include "read/memory/rows.hpp"

namespace foldwise {

Dataset::Dataset(const Arrays& arrays) {
  with_spelled_errors([&] {
    auto source = std::make_unique<ArraySource>(arrays);
    const Roles roles = source->roles();
    data_ = assemble(std::move(source), roles);
  });
}

Dataset Dataset::read(const std::filesystem::path& file, const Roles& roles, const ReadOptions& options,
                      const std::filesystem::path& test) {
  const InputTable test_table = InputTable::of_file(test);
  return read_dataset(InputTable::of_file(file), roles, options, test.empty() ? nullptr : &test_table);
}

Dataset read_dataset(const InputTable& table, const Roles& roles, const ReadOptions& options, const InputTable* test) {
  const TestSourceOpener open_test = [&](const TableForm& training) {
    return open_rows(test->rows(), options, Reading::whole, training,
                     training.format == workbook_format ? SheetOption::for_either_file : SheetOption::for_this_file);
  };
  return Dataset(on_threads(options.jobs, [&] {
    if (test != nullptr && !roles.fold.empty())
      throw InvalidInput(compose("[test] and [fold] both give the outer splits. Leave one of them out."));
    const SheetOption sheet = test == nullptr ? SheetOption::for_this_file : SheetOption::for_either_file;
    return assemble(open_rows(table.rows(), options, Reading::whole, {}, sheet), roles, options,
                    test == nullptr ? nullptr : open_test);
  }));
}

DataInfo Dataset::info() const { return data_->info(); }

Inspection inspect(const std::filesystem::path& file, const ReadOptions& options) {
  return inspect(InputTable::of_file(file), options);
}

Inspection inspect(const InputTable& table, const ReadOptions& options) {
  Inspection inspection =
      on_threads(options.jobs, [&] { return inspect_source(*open_rows(table.rows(), options, Reading::whole)); });
  spell(inspection);
  return inspection;
}

}  // namespace foldwise
