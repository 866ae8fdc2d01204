#include "read/typing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <foldwise/errors.hpp>
#include <unordered_map>

#include "options/messages.hpp"
#include "read/summary_labels.hpp"
#include "system/threads.hpp"
#include "text/names.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

using Kind = Cell::Kind;

std::string stray_fault(const Body& body, const Table& table, Index column, bool words_stray) {
  const Index row = first_row_where(body, column, [&](const Cell& cell) {
    return cell.kind == Kind::text || cell.kind == Kind::huge || (words_stray && cell.has_word());
  });
  if (row < 0) return {};
  const std::string text = body.spelling(row, column);
  const std::string argument = as_argument(text);
  if (read_cell(text).kind == Kind::huge) {
    return compose("{}: {} is infinite or beyond 1e150.\nCorrect it, or pass [na {}] to read it as missing.",
                   table.place(row, column), in_quotes(text), argument);
  }
  if (summary_label(text) != SummaryLabel::none) {
    return fmt::format("{}: {} is not a number.\n{}", table.place(row, column), in_quotes(text), summary_label_remedy);
  }
  const TableColumn& about = table.columns[column];
  return compose(
      "{}: {} is not a number, but {} are.\nCorrect it, or pass [na {}] to read it as missing, or [categorical {}].",
      table.place(row, column), in_quotes(text), counted(about.numbers, "other value"), argument,
      as_argument(about.name));
}

/// The error for mixed units, such as 5% beside 5, or $5 beside €5. A currency sign on only some cells is allowed.
std::string unit_fault(const Body& body, const Table& table, Index column) {
  const Index first = first_row_where(body, column, [](const Cell& cell) { return !cell.unit.empty(); });
  const std::string text = body.spelling(first, column);
  const std::string_view unit = read_cell(text).unit;
  const Index other = first_row_where(body, column, [&](const Cell& cell) {
    return cell.kind == Kind::number && cell.unit != unit && cell.value != 0 && (!cell.unit.empty() || unit == "%");
  });
  if (other < 0) return {};
  return fmt::format("{}: {} is not in the unit of {} on {} {}.\nWrite the whole column in one unit.",
                     table.place(other, column), in_quotes(body.spelling(other, column)), in_quotes(text),
                     body.source.line_noun(), table.line(first));
}

void type_column(const Body& body, const Tally& tally, Index column, Table& table) {
  TableColumn& about = table.columns[column];
  about.numbers = table.rows - tally.missing - tally.blanks - tally.huge - tally.texts;
  // "12 kg" is a number if every number has that word; otherwise it is text, like an address.
  const bool uniform = !tally.units_differ && tally.with_unit == about.numbers;
  const bool words_stray = tally.with_unit > 0 && !uniform &&
                           first_row_where(body, column, [](const Cell& cell) { return cell.has_word(); }) >= 0;
  if (words_stray) about.numbers -= tally.with_unit;
  const Index strays = tally.texts + (words_stray ? tally.with_unit : 0);

  // A column is numeric if at least 95% of its values are numbers. The strays are then an error, and not levels.
  const bool numeric = about.declared      ? body.layout.columns[column].type == Declaration::Type::numeric
                       : about.numbers > 0 ? about.numbers >= 19 * strays
                                           : strays + tally.blanks == tally.quoted_gaps;
  about.type = numeric ? ColumnType::number : ColumnType::text;
  about.blanks = numeric ? tally.blanks : 0;
  about.missing = tally.missing + about.blanks;
  about.texts = tally.texts;
  about.has_quoted_gaps = tally.quoted_gaps > 0;
  if (!numeric) return;
  if (strays + tally.huge > 0) {
    about.fault = stray_fault(body, table, column, words_stray);
  } else if (tally.with_unit > 0) {
    about.unit = normalized(tally.unit);
    if (!uniform) about.fault = unit_fault(body, table, column);
  }
}

/// The words of some rows of one column, numbered in the order in which they appear.
class Vocabulary {
 public:
  double index_of(std::string_view word) {
    if (const auto known = indices_.find(word); known != indices_.end()) return known->second;
    const auto index = static_cast<double>(words.size());
    return indices_[words.emplace_back(word)] = index;
  }

  std::deque<std::string> words;

 private:
  std::unordered_map<std::string_view, double> indices_;
};

void require_declared(const Table& table, Index column, const std::vector<std::string>& declared) {
  const TableColumn& about = table.columns[column];
  std::vector<std::string> levels = declared;
  std::sort(levels.begin(), levels.end());
  for (Index row = 0; row < table.rows; ++row) {
    if (std::isnan(about.cells[row])) continue;
    const std::string& word = about.words[static_cast<Index>(about.cells[row])];
    if (!std::binary_search(levels.begin(), levels.end(), word))
      throw InvalidInput(fmt::format("{}: {}", table.place(row, column), unknown_name("level", word, declared)));
  }
}

void type_words(const Declaration& declared, Index column, Table& table) {
  TableColumn& about = table.columns[column];
  if (declared.type == Declaration::Type::nominal) {
    require_declared(table, column, declared.levels);
    about.type = ColumnType::category;
  } else if (declared.type == Declaration::Type::date) {
    about.type = ColumnType::time;
  } else {
    about.type = type_of_words(about.words, table.rows - about.missing, !about.declared);
  }
}

void allocate_columns(const Body& body, Table& table) {
  table.rows = std::ssize(body.records);
  // The features are copied once more, into rows.
  require_memory(
      2.0 * sizeof(double) * static_cast<double>(table.rows * table.width()),
      fmt::format("{}, with {} and {},", table.source, counted(table.rows, "row"), counted(table.width(), "column")),
      "Take fewer rows or columns.");
  table.lines.reserve(table.rows);
  for (const Record& record : body.records) table.lines.push_back(record.line);
  const std::vector<Cells> cells = Cells::allocate(table.width(), table.rows);
  for (const Declaration& column : body.layout.columns) {
    const bool nominal = column.type == Declaration::Type::nominal;
    table.columns.push_back({.name = column.name,
                             .cells = cells[table.columns.size()],
                             .date_pattern = column.date_pattern,
                             .unnamed = column.unnamed,
                             .declared = column.type != Declaration::Type::unknown,
                             .fixed_levels = nominal,
                             .may_be_id = column.may_be_id && !nominal,
                             .marks_groups = column.marks_groups});
  }
}

/// Decides between numbers and text. A column of numbers with a few other cells gets a fault.
void find_numeric_columns(const Body& body, std::span<const Tally> tallies, Table& table) {
  parallel_blocks(table.width(), 64, [&](Index first, Index end) {
    for (Index column = first; column < end; ++column) type_column(body, tallies[column], column, table);
  });
}

/// Lists the distinct words of each column that is not numeric, puts their indices into its cells, and sets its type.
void index_words(const Body& body, Table& table) {
  Indices columns;
  for (Index column = 0; column < table.width(); ++column) {
    if (!table.columns[column].numeric()) columns.push_back(column);
  }
  if (columns.empty()) return;

  const Index block = std::max<Index>(body.block_rows(), table.rows / 16);
  std::vector<std::vector<Vocabulary>> parts((table.rows + block - 1) / block);
  parallel_blocks(table.rows, block, [&](Index first, Index end) {
    std::vector<Vocabulary>& vocabularies = parts[first / block] = std::vector<Vocabulary>(columns.size());
    Fields fields;
    for (Index row = first; row < end; ++row) {
      body.split(row, fields);
      for (std::size_t place = 0; place < columns.size(); ++place) {
        const std::string_view word = trim(fields.cells[columns[place]]);
        const bool missing = body.read(fields, columns[place]).kind == Kind::missing;
        table.columns[columns[place]].cells[row] = missing ? undefined : vocabularies[place].index_of(word);
      }
    }
  });

  parallel_for(std::ssize(columns), [&](Index place) {
    std::vector<std::string>& words = table.columns[columns[place]].words;
    for (auto& part : parts) {
      for (std::string& word : part[place].words) words.push_back(word = normalized(word));
    }
    std::sort(words.begin(), words.end());
    words.erase(std::unique(words.begin(), words.end()), words.end());
    for (Index row = 0; row < table.rows; ++row) {
      double& cell = table.columns[columns[place]].cells[row];
      if (std::isnan(cell)) continue;
      const std::string& word = parts[row / block][place].words[static_cast<Index>(cell)];
      cell = static_cast<double>(std::lower_bound(words.begin(), words.end(), word) - words.begin());
    }
    type_words(body.layout.columns[columns[place]], columns[place], table);
  });
}

}  // namespace

Index first_row_where(const Body& body, Index column, const std::function<bool(const Cell&)>& test) {
  Fields fields;
  for (Index row = 0; row < std::ssize(body.records); ++row) {
    body.split(row, fields);
    if (test(body.read(fields, column))) return row;
  }
  return -1;
}

char type_cells(const Body& body, const Indices& written, char given, char earlier, Table& table) {
  allocate_columns(body, table);
  const std::vector<Tally> tallies = scan(body, written, table);
  find_numeric_columns(body, tallies, table);
  const char mark = settle_decimals(body, tallies, given, earlier, table);
  index_words(body, table);
  return mark;
}

}  // namespace foldwise
