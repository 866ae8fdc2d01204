#include "read/text_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <foldwise/errors.hpp>

#include "options/messages.hpp"
#include "read/records.hpp"
#include "read/sparse_scan.hpp"
#include "read/summary_rows.hpp"
#include "read/typing.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

constexpr std::size_t piece_bytes = 1U << 23U;

bool is_json(std::string_view text) {
  text = trim(text.substr(0, 200));
  if (text.starts_with('[')) text = trim(text.substr(1));
  return text.starts_with('{') && trim(text.substr(1)).starts_with('"');
}

/// A stray control character may be part of a cell, but no table has many.
bool is_binary(std::string_view text) {
  const std::string_view start = text.substr(0, 4096);
  return 100 * std::count_if(start.begin(), start.end(), [](unsigned char letter) { return letter < '\t'; }) >
         std::ssize(start);
}

std::string format_of(const Top& top) {
  const std::vector<std::string> formats{"csv", "arff", "libsvm"};
  const std::string& given = top.options.format;
  if (std::find(formats.begin(), formats.end(), given) != formats.end()) return given;
  if (!given.empty()) throw InvalidInput(unknown_name(compose("[format]"), given, formats));
  if (top.options.encoding.empty() && is_binary(top.text))
    throw InvalidInput(fmt::format("{} is a binary file, not a table in text. Save it as CSV.", top.file));
  if (is_json(top.text)) throw InvalidInput(fmt::format("{} is JSON, not a table. Save it as CSV.", top.file));
  if (looks_like_arff(top.text)) return "arff";
  return top.options.delimiter.empty() && looks_like_libsvm(top.text, top.training.format == "libsvm") ? "libsvm"
                                                                                                       : "csv";
}

Layout layout_of(const Top& top) {
  try {
    const std::string format = format_of(top);
    return format == "arff" ? arff_layout(top) : format == "libsvm" ? libsvm_layout(top) : delimited_layout(top);
  } catch (const RecordFault& fault) {
    throw InvalidInput(fmt::format("{}: {}", top.file, fault.message));
  }
}

}  // namespace

char given_decimal(const std::string& option) {
  if (option.empty()) return 0;
  if (option == "." || option == "point") return '.';
  if (option == "," || option == "comma") return ',';
  throw InvalidInput(compose("[decimal] takes . or , and not {}.", in_quotes(option)));
}

TextSource::TextSource(FileText text, ReadOptions options, Reading reading, TableForm training)
    : options_(std::move(options)),
      reading_(reading),
      training_(std::move(training)),
      text_(std::move(text)),
      layout_(learn_layout()),
      header_{.source = text_.name(),
              .named = layout_.header,
              .default_target = layout_.default_target,
              .sheet = text_.is_sheet()},
      line_(layout_.body_line) {
  text_.consume(layout_.body_offset);
  options_.na = normalized(options_.na);
  options_.na_only |= training_.only_missing_words;
  // Only prediction reads in pieces. It keeps a quoted "NA" as a word, and the model's levels decide if it is a gap.
  if (reading_ == Reading::pieces) layout_.quotes_everything = false;
  header_.names.reserve(layout_.columns.size());
  for (const Declaration& column : layout_.columns) header_.names.push_back(column.name);
  // A file from another program need not share the training file's decimal mark.
  if (training_.delimiter != layout_.delimiter && header_.width() > 1) training_.decimal = 0;
}

TableForm TextSource::form() const {
  TableForm form{layout_.format, layout_.header,         layout_.delimiter, decimal_,
                 header_.names,  layout_.default_target, options_.na,       options_.na_only};
  // A further LIBSVM file takes its last index from the number of names, so qid must not be among them.
  if (layout_.columns.back().marks_groups) form.names.pop_back();
  return form;
}

Layout TextSource::learn_layout() {
  training_.names = normalized(training_.names);
  for (std::size_t size = reading_ == Reading::whole ? FileText::everything : 2 * piece_bytes;; size *= 2) {
    const std::string_view text = text_.text(size);
    Layout layout = layout_of({text_.name(), text, text_.exhausted(), options_, training_, text_.is_sheet()});
    if (layout.syntax) return layout;
  }
}

std::vector<Record> TextSource::take_records(Index dense_columns, Remarks& remarks) {
  // A sparse row may stand for many cells, so a piece is bounded in cells as well as in bytes.
  const std::size_t most = reading_ == Reading::whole
                               ? FileText::everything
                               : std::min<std::size_t>(1U << 16U, piece_bytes / 4 / dense_columns + 1);
  for (std::size_t size = reading_ == Reading::whole ? FileText::everything : piece_bytes;; size *= 2) {
    const std::string_view text = text_.text(size);
    RecordCursor cursor(text, text_.exhausted(), layout_.syntax.get(), line_);
    std::vector<Record> records;
    std::size_t through_last_row = 0;
    Index skipped = 0;
    try {
      for (std::optional<Record> record; records.size() < most && (record = cursor.next());) {
        const Syntax::Role role = layout_.syntax->role(record->text);
        const bool kept = role == Syntax::Role::row || (role == Syntax::Role::empty_row && reading_ == Reading::pieces);
        if (records.size() == records.capacity()) {
          require_memory(2.0 * sizeof(Record) * static_cast<double>(records.size()), text_.name(), "Take fewer rows.");
        }
        if (!text_.is_sheet()) warn_of_swallowed_rows(text_.name(), *layout_.syntax, *record, cursor, remarks);
        if (kept) records.push_back({record->text, text_.number_of(record->line)});
        if (kept && !record->text.empty()) through_last_row = records.size();
        if (!kept && !trim(record->text).empty() && layout_.format == "csv") ++skipped;
      }
    } catch (const RecordFault& fault) {
      refuse_record(text_.name(), cursor.line(), fault);
    }
    done_ = text_.exhausted() && cursor.offset() == text.size();
    if (cursor.offset() == 0 && !done_) continue;

    if (done_) records.resize(through_last_row);
    if (skipped > 0)
      remarks.notes.push_back(
          fmt::format("Skipped {} with no value or only a comment.", counted(skipped, text_.line_noun())));
    text_.consume(cursor.offset());
    line_ = cursor.line();
    return records;
  }
}

/// Says where the table starts, and how to find a row that a result names.
std::string TextSource::start_note(const std::vector<Record>& records) const {
  const std::string_view noun = text_.line_noun();
  std::string note = fmt::format("The table starts on {} {}{}.", noun, text_.number_of(layout_.first_line),
                                 layout_.has_preamble ? "; the text above it is skipped" : "");
  if (records.empty()) return note;
  const Index first = records.front().line;
  const bool is_unbroken = records.back().line - first + 1 == std::ssize(records);
  return fmt::format("{} Row 1 of a result is {} {} of the {}{}.", note, noun, first,
                     text_.is_sheet() ? "sheet" : "file",
                     is_unbroken ? fmt::format(", so add {} to find a row", first - 1)
                                 : fmt::format(", and results do not count the {}s that are skipped", noun));
}

void TextSource::read_dense(const Body& body, const Indices& written, Table& table) {
  const char given = layout_.format == "csv" ? given_decimal(options_.decimal) : '.';
  if (const char mark = type_cells(body, written, given, decimal_ != 0 ? decimal_ : training_.decimal, table))
    decimal_ = mark;
}

void TextSource::read_sparse(const Body& body, const Indices& dense_columns, const Indices& written, Table& table) {
  const SparseScan sparse(body, dense_columns);
  Table narrow{{.source = table.source}};
  for (const Declaration& column : sparse.narrow_layout().columns) narrow.names.push_back(column.name);
  read_dense(Body(text_, sparse.narrow_layout(), sparse.narrow_records(), options_), sparse.narrow_places(written),
             narrow);
  sparse.widen(std::move(narrow), table);
}

Table TextSource::next(const TableRequest& request) {
  Table table{header_};
  const bool is_first = !std::exchange(started_, true);
  if (is_first) table.remarks = layout_.remarks;
  Body body(text_, layout_, {}, options_);
  const Indices dense_columns = layout_.sparse ? required_dense_columns(body, request) : first_indices(table.width());
  body.records = take_records(std::ssize(dense_columns), table.remarks);
  if (done_ && layout_.format == "csv")
    reading_ == Reading::whole ? drop_summary_rows(body, table.remarks) : warn_of_summary_rows(body, table.remarks);
  if (is_first && layout_.first_line > 1)
    table.remarks.notes.insert(table.remarks.notes.begin(), start_note(body.records));

  Fields fields;
  for (Index row = 0; row < std::min(std::ssize(body.records), request.preview_rows); ++row) {
    body.split(row, fields);
    table.preview.emplace_back(fields.cells.begin(), fields.cells.end());
  }
  if (layout_.sparse) {
    read_sparse(body, dense_columns, request.written, table);
  } else {
    read_dense(body, request.written, table);
  }
  if (options_.encoding.empty() && encoding() == western_encoding) {
    table.remarks.notes.push_back(compose(
        "The file is not UTF-8, and is read as {}. If it is in another encoding, pass [encoding].", encoding()));
  }
  return table;
}

}  // namespace foldwise
