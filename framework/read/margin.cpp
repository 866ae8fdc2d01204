#include "read/margin.hpp"

#include <algorithm>

namespace foldwise {
namespace {

Index rows_that_fill(const Sample& sample, Index column) {
  return std::ranges::count_if(
      sample.rows, [&](const SampleRow& row) { return column < row.width() && !row.cells[column].empty(); });
}

}  // namespace

Sample without_margin(const Sample& sample) {
  Sample inner{.delimiter = sample.delimiter, .rows = {}, .width = sample.width};
  while (inner.width > 2 && 2 * rows_that_fill(sample, inner.width - 1) < std::ssize(sample.rows)) --inner.width;
  if (inner.width == sample.width) return inner;
  for (SampleRow row : sample.rows) {
    row.cells.resize(std::min(row.width(), inner.width));
    row.kinds.resize(row.cells.size());
    if (row.used_width() > 0) inner.rows.push_back(std::move(row));
  }
  return inner;
}

bool has_unnamed_cells(const Sample& sample, const SampleRow& header, Index margin) {
  if (header.width() != sample.width) return false;
  bool after_gap = false;
  for (Index column = margin; column < sample.width; ++column) {
    after_gap = after_gap || header.cells[column].empty();
    if (after_gap && header.kinds[column] != Cell::Kind::text && rows_that_fill(sample, column) > 0) return true;
  }
  return false;
}

void clear_calculations(SampleRow& header, Index margin) {
  const auto is_number = [&](Index column) {
    return column < header.width() && header.kinds[column] == Cell::Kind::number;
  };
  const Index gap = std::find(header.cells.begin() + margin, header.cells.end(), "") - header.cells.begin();
  for (Index column = gap + 1; column < header.width(); ++column) {
    // Numbers side by side, with no label before them, are names such as 2023 and 2024.
    if (!is_number(column) || is_number(column - 1) || (header.cells[column - 1].empty() && is_number(column + 1)))
      continue;
    for (const Index cleared : {column - 1, column}) {
      header.cells[cleared].clear();
      header.kinds[cleared] = Cell::Kind::missing;
    }
  }
}

}  // namespace foldwise
