#include "data/read/scan.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "data/limits.hpp"
#include "data/read/records.hpp"
#include "data/read/short_decimal.hpp"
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

/// Reads a record of numbers in C's notation in one sweep. Returns false at anything else.
bool read_plain(std::string_view record, char separator, std::span<double> row, std::span<Tally> tallies) {
  const char* at = record.begin();
  // Numbers of full precision would be scanned twice.
  const bool are_short = record.size() < 14 * row.size();
  for (std::size_t column = 0; column < row.size(); ++column) {
    const auto [end, error] =
        are_short ? read_decimal(at, record.end(), row[column]) : std::from_chars(at, record.end(), row[column]);
    const bool ends_well = column + 1 == row.size() ? end == record.end() : end != record.end() && *end == separator;
    if (error != std::errc{} || !ends_well || !(std::abs(row[column]) <= limits::magnitude)) return false;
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
  tally.huge += cell.kind == Kind::huge ? 1 : 0;
  tally.texts += cell.kind == Kind::text ? 1 : 0;
  return cell.value;
}

}  // namespace

void Tally::add(const Tally& other) {
  missing += other.missing;
  blanks += other.blanks;
  huge += other.huge;
  texts += other.texts;
  marks |= other.marks;
  units_differ |= other.units_differ;
  if (other.with_unit > 0) add_unit(*this, other.unit, other.with_unit);
}

void Body::split(Index row, Fields& fields) const {
  try {
    layout->syntax->split(records[row].text, fields);
  } catch (const RecordFault& fault) {
    refuse_record(source->name(), records[row].line, fault, layout->columns);
  }
}

Cell Body::read(std::string_view text, Index column, char thousands) const {
  text = trim(text);
  if (std::find(missing_words.begin(), missing_words.end(), text) != missing_words.end()) return {Kind::missing};
  const Declaration::Type type = layout->columns[column].type;
  if (type != Declaration::Type::unknown && type != Declaration::Type::numeric)
    return {text.empty() ? Kind::missing : Kind::text};
  const Cell cell = read_cell(text, thousands);
  const bool flagged = std::find(missing_numbers.begin(), missing_numbers.end(), cell.value) != missing_numbers.end();
  return flagged ? Cell{Kind::missing} : cell;
}

Index Body::block_rows() const { return std::max<Index>(16, 50'000 / std::ssize(layout->columns)); }

void Body::release(Index first_row, Index end_row) const {
  source->release({records[first_row].text.begin(), records[end_row - 1].text.end()});
}

std::vector<Tally> scan(const Body& body, Table& table) {
  const char separator = body.missing_numbers.empty() ? body.layout->syntax->plain_separator() : '\0';
  std::vector<Tally> total(table.width());
  std::mutex mutex;
  parallel_blocks(table.rows, body.block_rows(), [&](Index first, Index end) {
    std::vector<Tally> tallies(table.width());
    Fields fields;
    for (Index row = first; row < end; ++row) {
      const std::span<double> cells(&table.at(row, 0), table.width());
      if (separator != 0 && read_plain(body.records[row].text, separator, cells, tallies)) continue;
      body.split(row, fields);
      for (Index column = 0; column < table.width(); ++column) {
        cells[column] = tally_cell(body.read(fields.cells[column], column), tallies[column]);
      }
    }
    body.release(first, end);
    const std::lock_guard lock(mutex);
    for (Index column = 0; column < table.width(); ++column) total[column].add(tallies[column]);
  });
  return total;
}

}  // namespace foldwise
