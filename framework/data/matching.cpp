#include "data/matching.hpp"

#include <fmt/core.h>

#include <cmath>
#include <foldwise/errors.hpp>
#include <unordered_set>

#include "data/column_kind.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// Bounds the memory of a long stream of ever new words. Later ones share the last code.
constexpr Index most_new_levels = 10'000;

void require_same_unit(const Table& table, Index column, const Feature& feature) {
  const TableColumn& about = table.columns[column];
  const bool rescaled = (about.unit == "%") != (feature.unit == "%");
  if (about.unit == feature.unit || !(rescaled || (!about.unit.empty() && !feature.unit.empty()))) return;
  bool only_zeros = true;
  for (Index row = 0; row < table.rows; ++row) only_zeros &= !(std::abs(number_at(table, row, column)) > 0);
  if (only_zeros) return;
  const auto unit_text = [](const std::string& unit) { return unit.empty() ? "bare numbers" : unit; };
  throw InvalidInput(
      fmt::format("{}: column {} is in {}, but in the training file it was in {}.\nWrite both in one unit.", table.file,
                  in_quotes(feature.name), unit_text(about.unit), unit_text(feature.unit)));
}

}  // namespace

Indices matching_columns(const Table& table, const std::vector<std::string>& names) {
  std::unordered_map<std::string_view, Index> exact;
  for (Index column = 0; column < table.width(); ++column) exact.emplace(table.columns[column].name, column);
  const std::unordered_set<std::string_view> wanted(names.begin(), names.end());
  Indices columns;
  for (const std::string& name : names) {
    const auto found = exact.find(name);
    const Index column = columns.emplace_back(found != exact.end() ? found->second : table.find(name));
    // A column that is another feature's by its exact name is not this one's by its letter case.
    if (found != exact.end() || (column >= 0 && !wanted.contains(table.columns[column].name))) continue;
    if (!table.form.header) {
      throw InvalidInput(
          fmt::format("{} has no header, but the training file had one.\nAdd it, so that column {} can be found.",
                      table.file, in_quotes(name)));
    }
    throw InvalidInput(fmt::format("{} lacks the column {}, which the training file had.\nAdd it, or rename one of {}.",
                                   table.file, in_quotes(name), listing(table.form.names, "or")));
  }
  return columns;
}

void require_numbers(const Table& table, Index column, std::string_view why) {
  const TableColumn& about = table.columns[column];
  if (!about.fault.empty()) throw InvalidInput(about.fault);
  if (about.numeric) return;
  if (const Index row = first_word_row(table, column); row >= 0) {
    throw InvalidInput(
        fmt::format("{}: {} is not a number, but {}.\nCorrect it, or pass it to --na to read it as missing.",
                    table.place(row, column), in_quotes(table.spelling(row, column)), why));
  }
  if (about.type != Declaration::Type::unknown) {
    throw InvalidInput(
        fmt::format("{}: column {} is not declared numeric, but {}.", table.file, in_quotes(about.name), why));
  }
}

FeatureMatcher::FeatureMatcher(std::vector<Feature>& features) : features_(features), new_cells_(features.size()) {
  for (const Feature& feature : features) {
    finders_.emplace_back(feature.levels);
    known_levels_.push_back(std::ssize(feature.levels));
  }
}

double FeatureMatcher::level_code(std::size_t feature, const std::optional<std::string>& word) {
  if (!word) return undefined;
  std::vector<std::string>& levels = features_[feature].levels;
  Index level = finders_[feature].find(*word);
  if (level < 0) {
    if (std::ssize(levels) < known_levels_[feature] + most_new_levels) {
      finders_[feature].add(*word, std::ssize(levels));
      levels.push_back(*word);
    }
    level = std::ssize(levels) - 1;
  }
  if (level >= known_levels_[feature]) ++new_cells_[feature];
  return static_cast<double>(level);
}

void FeatureMatcher::match(const Table& table, std::span<const Index> rows, double* values) {
  std::vector<std::string> names;
  for (const Feature& feature : features_) names.push_back(feature.name);
  const Indices columns = matching_columns(table, names);
  for (std::size_t feature = 0; feature < columns.size(); ++feature) {
    if (features_[feature].categorical) continue;
    require_numbers(table, columns[feature], "the column held numbers in the training file");
    require_same_unit(table, columns[feature], features_[feature]);
  }
  for (const Index row : rows) {
    for (std::size_t feature = 0; feature < columns.size(); ++feature, ++values) {
      *values = features_[feature].categorical ? level_code(feature, table.word(row, columns[feature]))
                                               : number_at(table, row, columns[feature]);
      if (std::isnan(*values)) features_[feature].has_gaps = true;
    }
  }
}

void FeatureMatcher::report(Remarks& remarks) const {
  for (std::size_t feature = 0; feature < features_.size(); ++feature) {
    if (new_cells_[feature] == 0) continue;
    remarks.warnings.push_back(fmt::format("Column {} has a level that training never saw in {}, such as {}.",
                                           in_quotes(features_[feature].name), counted(new_cells_[feature], "row"),
                                           in_quotes(features_[feature].levels[known_levels_[feature]])));
  }
}

}  // namespace foldwise
