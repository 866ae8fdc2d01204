#include "data/slicing.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "data/matching.hpp"
#include "read/calendar_times.hpp"
#include "read/dates.hpp"
#include "text/numbers.hpp"

namespace foldwise {
namespace {

constexpr Index most_distinct_values = 12;
constexpr Index range_count = 5;
constexpr Index most_slices = 20;
constexpr const char* gap_level = "(missing)";

/// A slice for each value if they are few, and otherwise ranges with about as many rows each.
void slice_values(const std::vector<double>& values, std::string (*text_of)(double), Slicing& slicing) {
  std::vector<double> sorted = values;
  std::erase_if(sorted, [](double value) { return std::isnan(value); });
  std::ranges::sort(sorted);
  std::vector<double> highs;
  std::ranges::unique_copy(sorted, std::back_inserter(highs));
  if (std::ssize(highs) > most_distinct_values) {
    highs.clear();
    for (Index part = 1; part <= range_count; ++part)
      highs.push_back(sorted[part * std::ssize(sorted) / range_count - 1]);
    highs.erase(std::unique(highs.begin(), highs.end()), highs.end());
  }
  for (auto low = sorted.begin(); const double high : highs) {
    slicing.levels.push_back(*low == high ? text_of(high) : text_of(*low) + " to " + text_of(high));
    low = std::ranges::upper_bound(sorted, high);
  }
  if (sorted.size() < values.size()) slicing.levels.emplace_back(gap_level);
  for (const double value : values)
    slicing.level_of_row.push_back(std::isnan(value) ? std::ssize(highs)
                                                     : std::ranges::lower_bound(highs, value) - highs.begin());
}

/// A slice for each word. If there are too many, the rarest share the slice "(others)".
void slice_words(const std::vector<std::string>& words, Slicing& slicing) {
  std::map<std::string, Index> counts;
  for (const std::string& word : words) ++counts[word];
  for (const auto& entry : counts) slicing.levels.push_back(entry.first);
  const bool has_rest = std::ssize(counts) > most_slices;
  if (has_rest) {
    std::ranges::stable_sort(slicing.levels, std::greater(), [&](const std::string& word) { return counts[word]; });
    slicing.levels.resize(most_slices - 1);
    std::ranges::sort(slicing.levels);
  }
  for (const std::string& word : words)
    slicing.level_of_row.push_back(std::ranges::find(slicing.levels, word) - slicing.levels.begin());
  if (has_rest) slicing.levels.emplace_back("(others)");
}

}  // namespace

Slicing slicing_of(std::span<const ColumnPart> parts, const ReadOptions& options) {
  const TableColumn& first = parts.front().table.columns[parts.front().column];
  Slicing slicing{first.name};
  std::vector<double> values;
  std::vector<std::string> words;
  DateForm form;
  for (const auto& [table, column, rows] : parts) {
    if (first.type == ColumnType::time) {
      std::ranges::copy(gather<double>(read_calendar_times(table, column, options, form), rows),
                        std::back_inserter(values));
    } else if (first.numeric()) {
      require_numbers(table, column, "the column held numbers in training");
      for (const Index row : rows) values.push_back(number_at(table, row, column));
    } else {
      for (const Index row : rows) words.push_back(table.columns[column].word(row).value_or(gap_level));
    }
  }
  const auto number_text = [](double value) {
    return value == std::floor(value) ? exact_text(value) : short_text(value, 6);
  };
  words.empty() ? slice_values(values, first.numeric() ? +number_text : date_text, slicing)
                : slice_words(words, slicing);
  return slicing;
}

}  // namespace foldwise
