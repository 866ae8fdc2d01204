#include "read/sparse_scan.hpp"

#include <algorithm>
#include <cmath>

#include "options/messages.hpp"
#include "read/limits.hpp"
#include "read/packed_syntax.hpp"
#include "read/records.hpp"
#include "read/short_decimal.hpp"
#include "system/threads.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// A sparse cell's level is found by linear search, so a column with many levels is read as dense.
bool lists_few_levels(const Declaration& column) {
  return column.type == Declaration::Type::nominal && column.levels.size() <= 100;
}

/// The checks for ids, subjects and folds look only at dense columns. So a column that may be an id is made dense if at
/// least half of the first 200 rows have it.
void add_filled_columns(const Body& body, Indices& dense) {
  const Index rows = std::min<Index>(std::ssize(body.records), 200);
  std::map<Index, Index> counts;
  Fields fields;
  for (Index row = 0; row < rows; ++row) {
    body.split_entries(row, fields);
    for (const Index column : fields.columns) {
      if (body.layout.columns[column].may_be_id) ++counts[column];
    }
  }
  for (const auto& [column, count] : counts) {
    if (count > 1 && 2 * count >= rows) dense.push_back(column);
  }
  std::ranges::sort(dense);
  dense.erase(std::unique(dense.begin(), dense.end()), dense.end());
}

/// The text of those records, with whatever lies between them.
std::string_view text_of_records(std::span<const Record> records) {
  return records.empty() ? std::string_view()
                         : std::string_view(records.front().text.begin(), records.back().text.end());
}

std::string sparse_fault(const Table& table, Index row, Index column, const std::string& text) {
  const bool is_huge = read_cell(text).kind == Cell::Kind::huge;
  return compose("{}: {} is {}.\nCorrect it, or pass it to [na] to read it as missing.", table.place(row, column),
                 in_quotes(text), is_huge ? "infinite or beyond 1e150" : "not a plain number, such as 1234.5");
}

}  // namespace

Indices required_dense_columns(const Body& body, const TableRequest& request) {
  const std::vector<Declaration>& columns = body.layout.columns;
  std::vector<bool> is_dense(columns.size());
  for (const Index column : request.written) is_dense[column] = !lists_few_levels(columns[column]);
  for (const Index column : request.dense) is_dense[column] = true;
  Indices dense;
  for (Index column = 0; column < std::ssize(columns); ++column) {
    const Declaration& about = columns[column];
    const bool has_zero = (about.type == Declaration::Type::numeric || lists_few_levels(about)) &&
                          body.read(about.left_out(), column).kind != Cell::Kind::missing;
    if (is_dense[column] || !has_zero || column == body.layout.default_target) dense.push_back(column);
  }
  return dense;
}

SparseScan::SparseScan(const Body& body, Indices dense_columns)
    : body_(body),
      dense_columns_(std::move(dense_columns)),
      narrow_layout_{.format = body.layout.format, .syntax = std::make_shared<PackedSyntax>()} {
  add_filled_columns(body, dense_columns_);
  for (const Declaration& column : body.layout.columns)
    ways_.push_back(column.levels.empty() ? Way::number : Way::level);
  for (const Index column : dense_columns_) {
    ways_[column] = Way::dense;
    narrow_layout_.columns.push_back(body.layout.columns[column]);
  }
  const Index rows = std::ssize(body.records);
  constexpr double entry_bytes = sizeof(double) + sizeof(std::int32_t);
  require_memory(entry_bytes * static_cast<double>(body.layout.entries + 2 * rows * std::ssize(dense_columns_)),
                 fmt::format("{}, with {},", body.source.name(), counted(rows, "row")), "Take fewer rows or columns.");

  constexpr Index block_bytes = 1 << 21;
  const Index block_rows = 1 + block_bytes * rows / (1 + std::ssize(text_of_records(body.records)));
  cells_ = std::make_shared<SparseCells>(rows, block_rows);
  findings_.resize((rows + block_rows - 1) / block_rows);
  parallel_blocks(rows, block_rows, [&](Index first, Index end) { read_block(first, end); });
}

void SparseScan::read_block(Index first, Index end) {
  SparseCells::Block& block = cells_->block_of(first);
  Fields fields;
  for (Index row = first; row < end; ++row) read_row(row, fields, block, findings_[first / cells_->block_rows()]);
  block.columns.shrink_to_fit();
  block.values.shrink_to_fit();
  const std::string_view text = text_of_records(std::span(body_.records).subspan(first, end - first));
  release_pages(text.data(), text.size());
}

void SparseScan::read_row(Index row, Fields& fields, SparseCells::Block& block, Findings& findings) const {
  body_.split_entries(row, fields);
  const bool numbers_are_plain = body_.missing_numbers.empty();
  for (std::size_t entry = 0; entry < fields.cells.size(); ++entry) {
    const Index column = fields.columns[entry];
    if (ways_[column] == Way::dense) continue;
    const std::string_view text = fields.cells[entry];
    double value = 0;
    const auto [end, error] = read_decimal(text.begin(), text.end(), value);
    const bool is_plain = error == std::errc{} && end == text.end() && std::abs(value) <= limits::magnitude;
    if (!is_plain || !numbers_are_plain || ways_[column] == Way::level)
      value = careful_value(row, column, trim(text), findings);
    if (value == 0) continue;
    block.columns.push_back(static_cast<std::int32_t>(column));
    block.values.push_back(value);
  }
  block.starts.push_back(std::ssize(block.values));

  for (const Index column : dense_columns_) {
    const auto entry = std::ranges::lower_bound(fields.columns, column);
    const bool is_given = entry != fields.columns.end() && *entry == column;
    PackedSyntax::pack(
        is_given ? fields.cells[entry - fields.columns.begin()] : body_.layout.columns[column].left_out(),
        findings.narrow_text);
  }
  findings.narrow_starts.push_back(findings.narrow_text.size());
}

/// Units and decimal commas can be settled only for a whole dense column, so a sparse cell that has one is a stray.
double SparseScan::careful_value(Index row, Index column, std::string_view text, Findings& findings) const {
  const Cell cell = body_.read(text, column);
  if (cell.kind == Cell::Kind::missing || cell.kind == Cell::Kind::blank) {
    findings.gaps.emplace_back(row, column);
    return undefined;
  }
  if (ways_[column] == Way::level) {
    const std::vector<std::string>& levels = body_.layout.columns[column].levels;
    const auto level = std::ranges::find(levels, normalized(text));
    if (level != levels.end()) return static_cast<double>(level - levels.begin());
    refuse_record(body_.source.name(), body_.records[row].line, {unknown_name("level", text, levels), column},
                  body_.layout.columns);
  }
  if (cell.kind == Cell::Kind::number && cell.unit.empty() && text.find(',') == std::string_view::npos)
    return cell.value;
  findings.strays.try_emplace(column, Stray{row, std::string(text)});
  return undefined;
}

std::vector<Record> SparseScan::narrow_records() const {
  std::vector<Record> records;
  records.reserve(body_.records.size());
  for (const Findings& found : findings_) {
    const char* text = found.narrow_text.data();
    for (std::size_t row = 0; row + 1 < found.narrow_starts.size(); ++row) {
      records.push_back(
          {{text + found.narrow_starts[row], text + found.narrow_starts[row + 1]}, body_.records[records.size()].line});
    }
  }
  return records;
}

Indices SparseScan::narrow_places(const Indices& columns) const {
  Indices places;
  for (const Index column : columns) {
    if (ways_[column] == Way::dense)
      places.push_back(std::ranges::lower_bound(dense_columns_, column) - dense_columns_.begin());
  }
  return places;
}

std::map<Index, TableColumn> SparseScan::describe(const Table& table) const {
  std::map<Index, TableColumn> described;
  const auto about = [&](Index column) -> TableColumn& {
    const auto [entry, is_new] = described.try_emplace(column);
    if (!is_new) return entry->second;
    const bool has_levels = ways_[column] == Way::level;
    return entry->second = {.name = table.names[column],
                            .type = has_levels ? ColumnType::category : ColumnType::number,
                            .words = body_.layout.columns[column].levels,
                            .declared = true,
                            .fixed_levels = has_levels,
                            .may_be_id = false,
                            .sparse = true};
  };
  for (const Findings& found : findings_) {
    for (const auto& [row, column] : found.gaps) {
      about(column).gap_rows.push_back(row);
      ++about(column).missing;
    }
    for (const auto& [column, stray] : found.strays) {
      if (about(column).fault.empty()) about(column).fault = sparse_fault(table, stray.row, column, stray.text);
    }
  }
  bool has_levels = false;
  for (Index column = 0; column < table.width(); ++column) {
    if (ways_[column] != Way::level) continue;
    has_levels = true;
    about(column).word_counts.resize(about(column).words.size());
    about(column).word_counts[0] = table.rows - about(column).missing;
  }
  if (has_levels) count_levels(described);
  return described;
}

/// The counts start with every row but the gaps in the first level. Each stored entry moves one row to its own level.
void SparseScan::count_levels(std::map<Index, TableColumn>& described) const {
  for (Index row = 0; row < std::ssize(body_.records); ++row) {
    const Matrix::Entries entries = cells_->row(row);
    for (std::size_t entry = 0; entry < entries.values.size(); ++entry) {
      if (ways_[entries.columns[entry]] != Way::level || std::isnan(entries.values[entry])) continue;
      Indices& counts = described.at(entries.columns[entry]).word_counts;
      --counts[0];
      ++counts[static_cast<Index>(entries.values[entry])];
    }
  }
}

void SparseScan::widen(Table narrow, Table& table) const {
  table.rows = narrow.rows;
  table.lines = std::move(narrow.lines);
  table.sparse = cells_;
  std::map<Index, TableColumn> described = describe(table);
  for (Index column = 0; column < narrow.width(); ++column)
    described.emplace(dense_columns_[column], std::move(narrow.columns[column]));
  table.columns = TableColumns(table.width(), std::move(described));
}

}  // namespace foldwise
