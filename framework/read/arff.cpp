// Weka's attribute-relation format, dense and sparse.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <foldwise/errors.hpp>
#include <set>
#include <utility>

#include "options/messages.hpp"
#include "read/records.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

using Declared = Declaration::Type;

bool is_remark(std::string_view line) { return trim(line).empty() || trim(line).starts_with('%'); }

bool is_sparse_row(std::string_view line) { return trim(line).starts_with('{'); }

/// Takes values, quoted or not, from the front of a line.
class Tokens {
 public:
  Tokens(std::string_view line, Fields& fields) : rest_(trim(line)), fields_(fields) {}

  [[nodiscard]] bool empty() const { return rest_.empty(); }
  [[nodiscard]] bool done() const { return empty() || rest_[0] == '%'; }

  [[nodiscard]] bool at_quote() const { return rest_.starts_with('\'') || rest_.starts_with('"'); }
  [[nodiscard]] bool has_comma_before(char mark) const { return rest_.find(',') < rest_.find(mark); }

  bool take(char mark) {
    if (!rest_.starts_with(mark)) return false;
    rest_ = trim(rest_.substr(1));
    return true;
  }

  /// An unquoted value runs to the first of `ends`.
  std::string_view value(std::string_view ends) {
    was_quoted_ = at_quote();
    if (was_quoted_) return quoted();
    const std::string_view word = rest_.substr(0, rest_.find_first_of(ends));
    rest_ = trim(rest_.substr(word.size()));
    return trim(word);
  }

  /// As `value`, but an unquoted ?, which marks a missing value, gives an empty text.
  std::string_view cell(std::string_view ends) {
    const std::string_view text = value(ends);
    return text == "?" && !was_quoted_ ? std::string_view() : text;
  }

 private:
  std::string_view quoted() {
    std::string& plain = fields_.unescaped.emplace_back();
    for (std::size_t at = 1; at < rest_.size(); ++at) {
      if (rest_[at] == rest_[0]) {
        rest_ = trim(rest_.substr(at + 1));
        return plain;
      }
      const bool escaped = rest_[at] == '\\' && at + 1 < rest_.size();
      const char letter = rest_[escaped ? ++at : at];
      plain += !escaped ? letter : letter == 'n' ? '\n' : letter == 't' ? '\t' : letter == 'r' ? '\r' : letter;
    }
    throw RecordFault{"a quote opens here and is never closed.\nClose it, or remove it."};
  }

  std::string_view rest_;
  Fields& fields_;
  bool was_quoted_ = false;
};

class ArffSyntax final : public Syntax {
 public:
  explicit ArffSyntax(const std::vector<Declaration>& columns) {
    for (const Declaration& column : columns) zeros_.emplace_back(column.left_out());
  }

  [[nodiscard]] Role role(std::string_view record) const override {
    return is_remark(record) ? Role::no_row : Role::row;
  }

  void split(std::string_view record, Fields& fields) const override {
    if (!is_sparse_row(record)) return split_either_way(record, fields);
    split_entries(record, fields);
    const std::vector<std::string_view> entries = std::exchange(fields.cells, {zeros_.begin(), zeros_.end()});
    for (std::size_t entry = 0; entry < entries.size(); ++entry) fields.cells[fields.columns[entry]] = entries[entry];
  }

  void split_entries(std::string_view record, Fields& fields) const override {
    if (!is_sparse_row(record)) return Syntax::split_entries(record, fields);
    fields.clear();
    Tokens tokens(record, fields);
    split_sparse(tokens, fields);
    if (!ends_row(tokens)) throw wrong_count();
  }

 private:
  [[nodiscard]] RecordFault wrong_count() const {
    return {fmt::format("the row does not have one value for each of the {}.\nWrite ? for a missing one.",
                        counted(std::ssize(zeros_), "attribute"))};
  }

  static bool ends_row(Tokens& tokens) {
    tokens.take(',');
    if (tokens.take('{'))
      throw RecordFault{compose(
          "the row ends with a weight in braces.\nMove the weights into an attribute, and name it with [weight].")};
    return tokens.done();
  }

  /// Weka separates values by commas or blanks. Other writers leave a value such as New York unquoted. So a row is
  /// first split at commas alone, and at blanks too only if that gives the wrong number of values.
  void split_either_way(std::string_view record, Fields& fields) const {
    for (const std::string_view ends : {",%{", " \t,%{"}) {
      fields.clear();
      Tokens tokens(record, fields);
      split_dense(tokens, ends, fields.cells);
      if (ends_row(tokens) && fields.cells.size() == zeros_.size()) return;
    }
    throw wrong_count();
  }

  /// An unquoted value runs to the first of `ends`.
  void split_dense(Tokens& tokens, std::string_view ends, std::vector<std::string_view>& cells) const {
    do {
      cells.push_back(tokens.cell(ends));
    } while (cells.size() < zeros_.size() && (tokens.take(',') || !tokens.done()));
  }

  void split_sparse(Tokens& tokens, Fields& fields) const {
    tokens.take('{');
    for (double last = -1; !tokens.take('}'); tokens.take(',')) {
      const std::string_view text = tokens.value(" \t,}");
      const double index = parse_number(text).value_or(-1);
      if (index <= last || index >= static_cast<double>(zeros_.size()) || index != std::floor(index)) {
        throw RecordFault{fmt::format("expected a closing brace or a rising index below {}, not {}.", zeros_.size(),
                                      in_quotes(text))};
      }
      fields.columns.push_back(static_cast<Index>(last = index));
      fields.cells.push_back(tokens.cell(",}"));
    }
  }

  std::vector<std::string> zeros_;
};

/// Reads a list of levels up to its closing brace. Weka reads {a b, c} as three levels, while most writers mean two.
/// The result allows both: "a b", "c", "a" and "b".
std::vector<std::string> read_levels(Tokens& tokens) {
  const std::string_view ends = tokens.has_comma_before('}') ? ",}" : " \t,}";
  std::vector<std::string> levels;
  std::vector<std::string> parts;
  do {
    if (tokens.empty()) throw RecordFault{"the list of levels lacks its closing brace."};
    const bool quoted = tokens.at_quote();
    const std::string& level = levels.emplace_back(normalized(trim(tokens.value(ends))));
    if (!quoted && level.find(' ') != std::string::npos) {
      for (std::string& part : split_at(level, ' ')) parts.push_back(std::move(part));
    }
  } while (tokens.take(',') || !tokens.take('}'));
  levels.insert(levels.end(), parts.begin(), parts.end());
  return levels;
}

Declaration read_attribute(Tokens& tokens) {
  Declaration column{.name = normalized(tokens.value(" \t{"))};
  if (tokens.take('{')) {
    column.type = Declared::nominal;
    column.levels = read_levels(tokens);
    return column;
  }
  const std::string type = folded_case(tokens.value(" \t%[("));
  if (type == "numeric" || type == "real" || type == "integer") column.type = Declared::numeric;
  if (type == "string") column.type = Declared::text;
  if (type == "date") {
    column.type = Declared::date;
    column.date_pattern = tokens.value("%");
  }
  if (column.type != Declared::unknown) return column;
  throw RecordFault{
      fmt::format("the type {} cannot be read. Use numeric, string, date or a list of levels.", in_quotes(type))};
}

/// Decides from the rows in `body` whether to read the table as sparse. Entries are counted by commas, so a comma in
/// quotes makes the count a little too high.
void judge_shape(const std::string& file, std::string_view body, Layout& layout) {
  Index rows = 0;
  RecordCursor cursor(body, true);
  for (std::optional<Record> line; (line = cursor.next());) {
    if (is_remark(line->text)) continue;
    // A file whose first row is dense is read as dense, with no need to count.
    if (rows == 0 && !is_sparse_row(line->text)) break;
    ++rows;
    layout.entries += 1 + std::ranges::count(line->text, ',');
  }
  layout.sparse = rows > 0 && suits_sparse_rows(rows, std::ssize(layout.columns), layout.entries);
  if (!layout.sparse) require_few_columns(file, std::ssize(layout.columns));
}

}  // namespace

bool looks_like_arff(std::string_view text) {
  RecordCursor cursor(text, true);
  while (const std::optional<Record> line = cursor.next()) {
    if (!is_remark(line->text)) return folded_case(trim(line->text).substr(0, 9)) == "@relation";
  }
  return false;
}

Layout arff_layout(const Top& top) {
  Layout layout{.format = "arff"};
  RecordCursor cursor(top.text, top.complete);
  std::set<std::string> names;
  while (const std::optional<Record> line = cursor.next()) {
    if (is_remark(line->text)) continue;
    try {
      Fields fields;
      Tokens tokens(line->text, fields);
      const std::string keyword = folded_case(tokens.value(" \t%"));
      if (keyword == "@data" && !layout.columns.empty()) {
        layout.syntax = std::make_shared<ArffSyntax>(layout.columns);
        layout.body_offset = cursor.offset();
        layout.body_line = cursor.line();
        layout.default_target = std::ssize(layout.columns) - 1;
        judge_shape(top.file, top.text.substr(layout.body_offset), layout);
        return layout;
      }
      if (keyword == "@relation") continue;
      if (keyword != "@attribute")
        throw RecordFault{fmt::format("expected @attribute or @data, not {}.", in_quotes(keyword))};
      if (!names.insert(layout.columns.emplace_back(read_attribute(tokens)).name).second) {
        throw RecordFault{"this attribute's name is taken by an earlier one. Rename it."};
      }
      require_few_columns(top.file, std::ssize(layout.columns), limits::sparse_columns);
    } catch (const RecordFault& fault) {
      refuse_record(top.file, line->line, fault);
    }
  }
  if (!top.complete) return {};
  throw InvalidInput(fmt::format("{} has no @data line, so it is not a whole ARFF file.", top.file));
}

}  // namespace foldwise
