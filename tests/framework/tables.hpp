#pragma once

#include <algorithm>
#include <cmath>

#include "api/spelling.hpp"
#include "data/data.hpp"
#include "support/scratch.hpp"
#include "text/numbers.hpp"

namespace foldwise::testing {

inline Table table_of(std::string_view content, const ReadOptions& options = {}) {
  return with_spelled_errors(
      [&] { return read_whole(*open_table(Scratch().write(content), options, Reading::whole)); });
}

/// "a,b|1,x|?,y": the names, then each row as it was understood. Throws a column's fault.
inline std::string reading_of(std::string_view content, const ReadOptions& options = {}) {
  const Table table = table_of(content, options);
  std::string text;
  for (Index index = 0; index < table.width(); ++index) {
    const TableColumn& column = table.columns[index];
    if (!column.fault.empty()) throw InvalidInput(spelled(column.fault));
    text += (text.empty() ? "" : ",") + column.name;
  }
  for (Index cell = 0; cell < table.rows * table.width(); ++cell) {
    const TableColumn& column = table.columns[cell % table.width()];
    const double value = column.cells[cell / table.width()];
    text += cell % table.width() == 0 ? '|' : ',';
    text += std::isnan(value) ? "?" : column.numeric() ? exact_text(value) : column.words[static_cast<Index>(value)];
  }
  return text;
}

inline std::shared_ptr<const Data> data_of(std::string_view content, const Roles& roles, std::string_view test = {},
                                           const ReadOptions& options = {}) {
  const Scratch scratch;
  return Dataset::read(scratch.write(content), roles, options, test.empty() ? "" : scratch.write(test, "test.csv"))
      .data();
}

inline std::vector<double> features_of(const Data& data, Index row) { return data.features.gather({&row, 1}); }

/// A header, and then `row(0)` .. `row(count - 1)`.
template <class Row>
std::string lines_of(std::string header, int count, const Row& row) {
  for (int index = 0; index < count; ++index) header += '\n' + row(index);
  return header + '\n';
}

inline bool mentions(const std::vector<std::string>& remarks, std::string_view word) {
  return std::any_of(remarks.begin(), remarks.end(),
                     [&](const std::string& remark) { return remark.find(word) != std::string::npos; });
}

}  // namespace foldwise::testing
