#include "read/memory/words.hpp"

#include <fmt/core.h>

#include <cmath>
#include <foldwise/errors.hpp>

#include "read/packed_syntax.hpp"
#include "read/text_source.hpp"
#include "read/typing.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// NaN for a gap.
std::vector<double> checked_codes(const MemoryRows& rows, Index column) {
  const MemoryColumn& given = rows.columns.at(column);
  std::vector<double> codes = given.cells(rows.count);
  for (double& code : codes) {
    if (code < 0) code = undefined;
    if (code >= static_cast<double>(given.words.size()) || code > std::floor(code)) {
      throw InvalidInput(fmt::format("{}: column {} has the code {}, but only {}. Number them 0, 1, 2...",
                                     rows.header.source, in_quotes(rows.header.names[column]), code,
                                     counted(std::ssize(given.words), "word")));
    }
  }
  return codes;
}

bool spells_number(const std::string& word) { return parse_number(word).has_value(); }

/// The distinct `words`, without the empty one, sorted. If all are numbers, they are sorted by value, as in a file.
std::vector<std::string> levels_among(std::vector<std::string> words) {
  std::erase(words, "");
  std::ranges::sort(words);
  words.erase(std::unique(words.begin(), words.end()), words.end());
  if (std::ranges::all_of(words, spells_number)) std::ranges::stable_sort(words, {}, parse_number);
  return words;
}

/// The records point into `text`.
std::vector<Record> packed_records(const MemoryRows& rows, const Indices& columns, std::string& text) {
  std::vector<std::pair<const std::vector<std::string>*, std::vector<double>>> parts;
  for (const Index column : columns) parts.emplace_back(&rows.columns.at(column).words, checked_codes(rows, column));
  std::vector<std::size_t> starts{0};
  for (Index row = 0; row < rows.count; ++row) {
    for (const auto& [words, codes] : parts)
      PackedSyntax::pack(std::isnan(codes[row]) ? std::string_view() : (*words)[static_cast<Index>(codes[row])], text);
    starts.push_back(text.size());
  }
  std::vector<Record> records;
  for (Index row = 0; row < rows.count; ++row)
    records.push_back({std::string_view(text).substr(starts[row], starts[row + 1] - starts[row]), row + 1});
  return records;
}

}  // namespace

TableColumn declared_words(const MemoryRows& rows, Index column) {
  const MemoryColumn& given = rows.columns.at(column);
  std::vector<double> codes = checked_codes(rows, column);
  std::vector<std::string> occurring(given.words.size());
  for (const double code : codes) {
    if (std::isnan(code)) continue;
    const auto word = static_cast<Index>(code);
    if (occurring[word].empty()) occurring[word] = normalized(trim(given.words[word]));
  }
  TableColumn about{.name = rows.header.names[column],
                    .type = given.kind == MemoryColumn::Kind::dates ? ColumnType::time : ColumnType::category,
                    .words = levels_among(occurring),
                    .fixed_levels = true,
                    .true_dates = given.kind == MemoryColumn::Kind::dates};
  std::unordered_map<std::string_view, double> level_of{{"", undefined}};
  for (const std::string& level : about.words) level_of.emplace(level, static_cast<double>(level_of.size() - 1));
  std::vector<double> levels;
  for (const std::string& word : occurring) levels.push_back(level_of.at(word));
  for (double& code : codes) {
    if (!std::isnan(code)) code = levels[static_cast<Index>(code)];
    about.missing += std::isnan(code) ? 1 : 0;
  }
  about.declared = !about.words.empty();  // A column of nothing but gaps may stand in for one of any type.
  about.cells = Cells(std::move(codes));
  return about;
}

std::map<Index, TableColumn> typed_words(const MemoryRows& rows, const Indices& written, const ReadOptions& options,
                                         TableForm& form) {
  Indices columns;
  Indices written_places;
  Layout layout{.format = "csv", .syntax = std::make_shared<PackedSyntax>()};
  Table narrow{{.source = rows.header.source, .sheet = true}};
  for (const auto& [column, given] : rows.columns) {
    if (given.kind != MemoryColumn::Kind::words) continue;
    if (std::ranges::count(written, column) > 0) written_places.push_back(std::ssize(columns));
    columns.push_back(column);
    layout.columns.push_back({.name = narrow.names.emplace_back(rows.header.names[column])});
  }
  if (columns.empty()) return {};

  std::string text;
  const FileText source(rows.header.source, "", Indices());
  const Body body(source, layout, packed_records(rows, columns, text), options);
  form.decimal = type_cells(body, written_places, given_decimal(options.decimal), form.decimal, narrow);
  std::map<Index, TableColumn> typed;
  for (Index place = 0; place < narrow.width(); ++place)
    typed.emplace(columns[place], std::move(narrow.columns[place]));
  return typed;
}

bool are_labels(const MemoryColumn& strings, const TableColumn& typed, Index rows) {
  if (!typed.numeric() || typed.numbers == 0) return false;
  const std::vector<std::string> levels = levels_among(strings.words);
  return std::ranges::all_of(levels, spells_number) &&
         type_of_words(levels, rows - typed.missing, false) == ColumnType::category;
}

}  // namespace foldwise
