#include "data/categories.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "read/cells.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// One level for each distinct number, named as it was first written.
Categories by_value(const TableColumn& column, std::span<const double> cells) {
  std::map<double, Indices> rows_of;
  for (Index row = 0; row < std::ssize(cells); ++row) {
    if (!std::isnan(cells[row])) rows_of[cells[row]].push_back(row);
  }
  Categories categories{{}, std::vector<double>(cells.size(), undefined)};
  for (const auto& [value, rows] : rows_of) {
    for (const Index row : rows) categories.codes[row] = static_cast<double>(categories.levels.size());
    categories.levels.push_back(column.word(rows.front()).value_or(""));
  }
  return categories;
}

/// Numbers go by their values only if every cell was read cleanly, and a double tells them all apart.
Categories as_written(const TableColumn& column) {
  if (column.numeric() && column.fault.empty() && column.doubt.empty() && column.blanks == 0) {
    const std::vector<double> cells = column.cells.values();
    if (std::ranges::none_of(cells, [](double cell) { return std::abs(cell) >= 0x1p53; }))
      return by_value(column, cells);
  }
  ColumnWords words = column.as_words();
  return {std::move(words.distinct), std::move(words.codes)};
}

/// 1.1 and 1.10 become one level, but may have been meant as two. Only the first rows are checked.
void warn_of_merged_numbers(const Table& table, Index column, const Categories& categories, Remarks& remarks) {
  for (Index row = 0; row < std::min(table.rows, 100 + 200'000 / table.width()); ++row) {
    if (std::isnan(categories.codes[row])) continue;
    const std::string& level = categories.levels[static_cast<Index>(categories.codes[row])];
    const std::string spelling = table.columns[column].word(row).value_or(level);
    if (spelling == level) continue;
    remarks.warnings.push_back(fmt::format("Column {} takes {} and {} as one level, since they are the same number.",
                                           in_quotes(table.columns[column].name), level, spelling));
    return;
  }
}

/// "Ulm." beside "Ulm" may be a typing error, or an abbreviation of something else, so the two are not merged.
void warn_of_full_stops(const TableColumn& column, Remarks& remarks) {
  for (const std::string& word : column.words) {
    if (!word.ends_with('.')) continue;
    const std::string bare = word.substr(0, word.size() - 1);
    if (!std::binary_search(column.words.begin(), column.words.end(), bare)) continue;
    remarks.warnings.push_back(fmt::format("Column {} keeps {} beside {}. If they are one level, write them alike.",
                                           in_quotes(column.name), in_quotes(word), in_quotes(bare)));
    return;
  }
}

/// For each level, the one that it is merged into, or itself.
Indices merged_spellings(const Categories& categories, const std::string& column, Remarks& remarks) {
  Indices counts(categories.levels.size());
  for (const double code : categories.codes) {
    if (!std::isnan(code)) ++counts[static_cast<Index>(code)];
  }
  std::map<std::string, Indices> spellings;
  for (Index level = 0; level < std::ssize(counts); ++level)
    spellings[folded_case(categories.levels[level])].push_back(level);

  Indices into = first_indices(std::ssize(counts));
  std::vector<std::string> merged;
  std::vector<std::string> apart;
  for (const auto& [lower, levels] : spellings) {
    if (levels.size() == 1) continue;
    const Index usual =
        *std::max_element(levels.begin(), levels.end(), [&](Index a, Index b) { return counts[a] < counts[b]; });
    Index total = 0;
    for (const Index level : levels) total += counts[level];
    const bool rare = 5 * (total - counts[usual]) < total;
    for (const Index level : levels) {
      if (rare) into[level] = usual;
      if (level != usual)
        (rare ? merged : apart)
            .push_back(in_quotes(categories.levels[level]) + (rare ? " as " : " beside ") +
                       in_quotes(categories.levels[usual]));
    }
  }
  if (!merged.empty())
    remarks.notes.push_back(fmt::format("Column {} reads {}.", in_quotes(column), listing(merged, "and")));
  if (!apart.empty()) {
    remarks.warnings.push_back(fmt::format("Column {} keeps {}, which differ only in letter case or form.",
                                           in_quotes(column), listing(apart, "and")));
  }
  return into;
}

}  // namespace

Categories categories_of(const Table& table, Index column, Remarks& remarks) {
  Categories written = as_written(table.columns[column]);
  if (table.columns[column].numeric()) warn_of_merged_numbers(table, column, written, remarks);
  if (table.columns[column].numeric() || table.columns[column].fixed_levels) return written;

  warn_of_full_stops(table.columns[column], remarks);
  const Indices into = merged_spellings(written, table.columns[column].name, remarks);
  Categories merged{{}, std::move(written.codes)};
  std::vector<double> renumbered(into.size());
  for (Index level = 0; level < std::ssize(into); ++level) {
    renumbered[level] = static_cast<double>(merged.levels.size());
    if (into[level] == level) merged.levels.push_back(std::move(written.levels[level]));
  }
  for (double& code : merged.codes) {
    if (!std::isnan(code)) code = renumbered[into[static_cast<Index>(code)]];
  }
  return merged;
}

LevelFinder::LevelFinder(const std::vector<std::string>& levels) {
  const auto enter = [](auto& map, const auto& key, Index level) {
    if (const auto [entry, added] = map.emplace(key, level); !added) entry->second = -1;
  };
  for (Index level = 0; level < std::ssize(levels); ++level) {
    // A saved model may hold a level that is not normalized, even beside its normalized twin.
    exact_[levels[level]] = level;
    exact_.emplace(normalized(levels[level]), level);
    enter(folded_, folded_case(levels[level]), level);
    if (const double value = read_cell(levels[level]).value; std::abs(value) < 0x1p53) enter(by_value_, value, level);
  }
}

Index LevelFinder::find(const std::string& word) const {
  if (const auto found = exact_.find(word); found != exact_.end()) return found->second;
  if (const auto found = exact_.find(normalized(word)); found != exact_.end()) return found->second;
  if (const auto found = folded_.find(folded_case(word)); found != folded_.end()) return found->second;
  const Cell cell = read_cell(word);
  if (cell.kind != Cell::Kind::number || !cell.unit.empty()) return -1;
  const auto found = by_value_.find(cell.value);
  return found != by_value_.end() ? found->second : -1;
}

}  // namespace foldwise
