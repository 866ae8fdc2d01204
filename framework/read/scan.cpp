#include "read/scan.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "read/limits.hpp"
#include "read/records.hpp"
#include "read/short_decimal.hpp"
#include "system/threads.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

using Kind = Cell::Kind;

void add_unit(Tally& tally, std::string_view unit, Index count) {
  if (tally.with_unit == 0) tally.unit = unit;
  tally.units_differ |= tally.unit != unit;
  tally.with_unit += count;
}

/// The fast path: reads a whole record of numbers in C's notation in one pass. Returns false at anything else.
bool read_plain(std::string_view record, char separator, std::span<double> row, std::span<std::string_view> texts,
                std::span<Tally> tallies) {
  const char* at = record.begin();
  // For numbers of full precision read_decimal falls back on from_chars, and so would scan them twice.
  const bool are_short = record.size() < 14 * row.size();
  for (std::size_t column = 0; column < row.size(); ++column) {
    const auto [end, error] =
        are_short ? read_decimal(at, record.end(), row[column]) : std::from_chars(at, record.end(), row[column]);
    const bool ends_well = column + 1 == row.size() ? end == record.end() : end != record.end() && *end == separator;
    if (error != std::errc{} || !ends_well || !(std::abs(row[column]) <= limits::magnitude)) return false;
    texts[column] = {at, end};
    if ((tallies[column].marks & marks::point) == 0) tallies[column].marks |= plain_marks({at, end});
    at = end + 1;
  }
  return true;
}

double tally_cell(const Cell& cell, Tally& tally) {
  tally.marks |= cell.marks;
  if (!cell.unit.empty()) add_unit(tally, cell.unit, 1);
  tally.missing += cell.kind == Kind::missing ? 1 : 0;
  tally.blanks += cell.kind == Kind::blank ? 1 : 0;
  tally.quoted_gaps += cell.quoted_gap ? 1 : 0;
  tally.huge += cell.kind == Kind::huge ? 1 : 0;
  tally.texts += cell.kind == Kind::text ? 1 : 0;
  return cell.value;
}

/// Reads one block of rows.
class BlockScan {
 public:
  BlockScan(const Body& body, const Indices& written_columns, const Table& table)
      : tallies(table.width()),
        written(written_columns.size()),
        body_(body),
        written_columns_(written_columns),
        table_(table),
        separator_(body.missing_numbers.empty() ? body.layout.syntax->plain_separator() : '\0') {}

  /// The cells of a row lie side by side, as Cells::allocate made them.
  void read(Index first, Index end) {
    for (Index row = first; row < end; ++row) read_row(row, std::span(&table_.columns[0].cells[row], table_.width()));
  }

  std::vector<Tally> tallies;
  std::vector<WrittenCells> written;

 private:
  void read_row(Index row, std::span<double> values) {
    fields_.cells.resize(values.size());
    if (separator_ == 0 || !read_plain(body_.records[row].text, separator_, values, fields_.cells, tallies)) {
      body_.split(row, fields_);
      for (Index column = 0; column < table_.width(); ++column)
        values[column] = tally_cell(body_.read(fields_, column), tallies[column]);
    }
    for (std::size_t place = 0; place < written.size(); ++place) {
      const Index column = written_columns_[place];
      written[place].append(fields_.cells[column],
                            std::isnan(values[column]) && body_.read(fields_, column).kind == Kind::missing);
    }
  }

  const Body& body_;
  const Indices& written_columns_;
  const Table& table_;
  char separator_;
  Fields fields_;
};

}  // namespace

void Tally::add(const Tally& other) {
  missing += other.missing;
  blanks += other.blanks;
  quoted_gaps += other.quoted_gaps;
  huge += other.huge;
  texts += other.texts;
  marks |= other.marks;
  units_differ |= other.units_differ;
  if (other.with_unit > 0) add_unit(*this, other.unit, other.with_unit);
}

Body::Body(const FileText& file_text, const Layout& file_layout, std::vector<Record> rows, const ReadOptions& options)
    : source(file_text),
      layout(file_layout),
      records(std::move(rows)),
      missing_words(options.na),
      only_missing_words(options.na_only) {
  for (const std::string& word : missing_words) {
    if (const Cell cell = read_cell(word); cell.kind == Kind::number && cell.unit.empty())
      missing_numbers.push_back(cell.value);
  }
}

std::string Body::spelling(Index row, Index column) const {
  Fields fields;
  split(row, fields);
  return std::string(trim(fields.cells[column]));
}

void Body::split(Index row, Fields& fields) const {
  try {
    layout.syntax->split(records[row].text, fields);
  } catch (const RecordFault& fault) {
    refuse_record(source.name(), records[row].line, fault, layout.columns);
  }
}

void Body::split_entries(Index row, Fields& fields) const {
  try {
    layout.syntax->split_entries(records[row].text, fields);
  } catch (const RecordFault& fault) {
    refuse_record(source.name(), records[row].line, fault, layout.columns);
  }
}

Cell Body::read(const Fields& fields, Index column, char thousands) const {
  return read(trim(fields.cells[column]), column, thousands, fields.is_quoted(column));
}

Cell Body::read(std::string_view text, Index column, char thousands, bool quoted) const {
  if (!missing_words.empty() &&
      std::find(missing_words.begin(), missing_words.end(), normalized(text)) != missing_words.end())
    return {Kind::missing};
  const Declaration::Type type = layout.columns[column].type;
  if (type != Declaration::Type::unknown && type != Declaration::Type::numeric)
    return {text.empty() ? Kind::missing : Kind::text};
  const Cell cell = read_cell(text, thousands);
  if (!text.empty() && (cell.kind == Kind::missing || cell.kind == Kind::blank)) {
    if (only_missing_words) return {Kind::text};
    if (cell.kind == Kind::missing && !layout.quotes_everything && quoted)
      return {.kind = Kind::blank, .quoted_gap = true};
  }
  const bool flagged = std::find(missing_numbers.begin(), missing_numbers.end(), cell.value) != missing_numbers.end();
  return flagged ? Cell{Kind::missing} : cell;
}

Index Body::block_rows() const { return std::max<Index>(16, 50'000 / std::ssize(layout.columns)); }

std::vector<Tally> scan(const Body& body, const Indices& written, Table& table) {
  const Index block = body.block_rows();
  std::vector<Tally> total(table.width());
  std::vector<std::vector<WrittenCells>> written_by_block((table.rows + block - 1) / block);
  std::mutex mutex;
  parallel_blocks(table.rows, block, [&](Index first, Index end) {
    BlockScan part(body, written, table);
    part.read(first, end);
    written_by_block[first / block] = std::move(part.written);
    const std::lock_guard lock(mutex);
    for (Index column = 0; column < table.width(); ++column) total[column].add(part.tallies[column]);
  });
  parallel_for(std::ssize(written), [&](Index place) {
    for (auto& part : written_by_block) table.columns[written[place]].written.append(std::exchange(part[place], {}));
  });
  return total;
}

}  // namespace foldwise
