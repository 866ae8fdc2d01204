#include "data/read/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <foldwise/errors.hpp>

#include "data/read/records.hpp"
#include "data/read/typing.hpp"
#include "options/messages.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

constexpr std::size_t piece_bytes = 1U << 23U;

char typed_decimal(const std::string& option) {
  if (option.empty()) return 0;
  if (option == "." || option == "point") return '.';
  if (option == "," || option == "comma") return ',';
  throw InvalidInput(compose("[decimal] takes . or , and not {}.", in_quotes(option)));
}

bool is_json(std::string_view text) {
  text = trim(text.substr(0, 200));
  if (text.starts_with('[')) text = trim(text.substr(1));
  return text.starts_with('{') && trim(text.substr(1)).starts_with('"');
}

std::string format_of(const Top& top) {
  const std::vector<std::string> formats{"csv", "arff", "libsvm"};
  const std::string& typed = top.options.format;
  if (std::find(formats.begin(), formats.end(), typed) != formats.end()) return typed;
  if (!typed.empty()) throw InvalidInput(unknown_name(compose("[format]"), typed, formats));
  if (is_json(top.text)) throw InvalidInput(fmt::format("{} is JSON, not a table. Save it as CSV.", top.file));
  if (looks_like_arff(top.text)) return "arff";
  return top.options.delimiter.empty() && looks_like_libsvm(top.text, top.precedent.format == "libsvm") ? "libsvm"
                                                                                                        : "csv";
}

bool is_total(std::string_view word) {
  const std::string lower = lower_case(trim(word.substr(0, word.find(':'))));
  return lower == "total" || lower == "totals" || lower == "grand total" || lower == "sum";
}

}  // namespace

TableReader::TableReader(const std::filesystem::path& file, ReadOptions options, Mode mode, Precedent precedent)
    : options_(std::move(options)),
      mode_(mode),
      precedent_(std::move(precedent)),
      source_(std::make_shared<Source>(file, options_.encoding, mode == Mode::whole)),
      layout_(std::make_shared<const Layout>(learn_layout())),
      line_(layout_->body_line) {
  source_->consume(layout_->body_offset);
  // A file from another program need not share the training file's decimal mark.
  if (precedent_.delimiter != layout_->delimiter && layout_->columns.size() > 1) precedent_.decimal = 0;
}

Layout TableReader::learn_layout() {
  const std::string_view text = source_->text(mode_ == Mode::whole ? Source::everything : 2 * piece_bytes);
  const Top top{source_->name(), text, source_->exhausted(), options_, precedent_};
  try {
    const std::string format = format_of(top);
    return format == "arff" ? arff_layout(top) : format == "libsvm" ? libsvm_layout(top) : delimited_layout(top);
  } catch (const RecordFault& fault) {
    throw InvalidInput(fmt::format("{}: {}", top.file, fault.message));
  }
}

std::vector<Record> TableReader::take_records(Remarks& remarks) {
  // A sparse row may stand for many cells, so a piece is bounded in cells as well as in bytes.
  const std::size_t most = mode_ == Mode::whole
                               ? Source::everything
                               : std::min<std::size_t>(1U << 16U, piece_bytes / 4 / layout_->columns.size() + 1);
  for (std::size_t size = mode_ == Mode::whole ? Source::everything : piece_bytes;; size *= 2) {
    const std::string_view text = source_->text(size);
    RecordCursor cursor(text, source_->exhausted(), layout_->syntax.get(), line_);
    std::vector<Record> records;
    std::size_t through_last_row = 0;
    Index skipped = 0;
    try {
      for (std::optional<Record> record; records.size() < most && (record = cursor.next());) {
        const Syntax::Role role = layout_->syntax->role(record->text);
        const bool kept = role == Syntax::Role::row || (role == Syntax::Role::empty_row && mode_ == Mode::pieces);
        if (records.size() == records.capacity()) {
          require_memory(2.0 * sizeof(Record) * static_cast<double>(records.size()), source_->name(),
                         "Take fewer rows.");
        }
        if (kept) records.push_back(*record);
        if (kept && !record->text.empty()) through_last_row = records.size();
        if (!kept && !trim(record->text).empty() && layout_->format == "csv") ++skipped;
      }
    } catch (const RecordFault& fault) {
      refuse_record(source_->name(), cursor.line(), fault);
    }
    done_ = source_->exhausted() && cursor.offset() == text.size();
    if (cursor.offset() == 0 && !done_) continue;

    if (done_) records.resize(through_last_row);
    if (skipped > 0)
      remarks.notes.push_back(fmt::format("Skipped {} with no value or only a comment.", counted(skipped, "line")));
    source_->consume(cursor.offset());
    line_ = cursor.line();
    return records;
  }
}

/// A spreadsheet's last row, whose first word is "Total" where no other row's is.
void TableReader::drop_totals(Body& body, Remarks& remarks) const {
  if (mode_ != Mode::whole || layout_->format != "csv" || body.records.size() < 3) return;
  if (const std::string last = lower_case(body.records.back().text);
      last.find("total") == std::string::npos && last.find("sum") == std::string::npos)
    return;
  Fields fields;
  body.split(std::ssize(body.records) - 1, fields);
  const auto first =
      std::find_if(fields.cells.begin(), fields.cells.end(), [](std::string_view cell) { return !cell.empty(); });
  if (first == fields.cells.end() || !is_total(*first)) return;
  const Index column = first - fields.cells.begin();
  for (Index row = 0; row + 1 < std::ssize(body.records); ++row) {
    body.split(row, fields);
    if (is_total(fields.cells[column])) return;
  }
  remarks.warnings.push_back(
      fmt::format("Line {} is taken as a row of totals, and left out.", body.records.back().line));
  body.records.pop_back();
}

Table TableReader::next() {
  Table table{.file = source_->name(),
              .form = {layout_->format, layout_->header, layout_->delimiter, 0, {}, layout_->default_target}};
  if (!std::exchange(started_, true)) table.remarks = layout_->remarks;
  for (const Declaration& column : layout_->columns) {
    table.columns.push_back({column});
    table.form.names.push_back(column.name);
  }

  const auto body = std::make_shared<Body>(Body{source_, layout_, take_records(table.remarks), options_.na, {}});
  for (const std::string& word : options_.na) {
    if (const Cell cell = read_cell(word); cell.kind == Cell::Kind::number && cell.unit.empty())
      body->missing_numbers.push_back(cell.value);
  }
  drop_totals(*body, table.remarks);
  table.rows = std::ssize(body->records);
  table.spell = [body](Index row, Fields& fields) { body->split(row, fields); };
  table.means_missing = [body](std::string_view text, Index column) {
    return body->read(text, column).kind == Cell::Kind::missing;
  };
  table.line = [body](Index row) { return body->records[row].line; };

  require_memory(
      2.0 * sizeof(double) * static_cast<double>(table.rows * table.width()),
      fmt::format("{}, with {} and {},", table.file, counted(table.rows, "row"), counted(table.width(), "column")),
      "Take fewer rows or columns.");
  table.cells = Buffer(table.rows * table.width());
  const std::vector<Tally> tallies = scan(*body, table);
  type_columns(*body, tallies, table);
  settle_decimals(*body, tallies, layout_->format == "csv" ? typed_decimal(options_.decimal) : '.', precedent_.decimal,
                  table);
  index_words(*body, table);

  if (table.form.decimal != 0) precedent_.decimal = table.form.decimal;
  if (options_.encoding.empty() && encoding() == "Windows-1252") {
    table.remarks.notes.emplace_back(
        compose("The file is not UTF-8, and is read as Windows-1252. If it is in another encoding, pass [encoding]."));
  }
  return table;
}

Table read_table(const std::filesystem::path& file, const ReadOptions& options, const Precedent& precedent) {
  Table table = TableReader(file, options, TableReader::Mode::whole, precedent).next();
  if (table.rows == 0) throw InvalidInput(fmt::format("{} has no rows of data. Export the table again.", table.file));
  return table;
}

}  // namespace foldwise
