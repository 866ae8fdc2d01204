#include "data/matching.hpp"

#include <fmt/core.h>

#include <cmath>
#include <foldwise/errors.hpp>
#include <unordered_set>

#include "data/column_kind.hpp"
#include "options/messages.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// Bounds the memory of a long stream of ever new words. Later ones share the last code.
constexpr Index most_new_levels = 10'000;

std::string unit_text(const std::string& unit) { return unit.empty() ? "bare numbers" : unit; }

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
    throw InvalidInput(compose("{}: {} is not a number, but {}.\nCorrect it, or pass it to [na] to read it as missing.",
                               table.place(row, column), in_quotes(table.spelling(row, column)), why));
  }
  if (about.type != Declaration::Type::unknown) {
    throw InvalidInput(
        fmt::format("{}: column {} is not declared numeric, but {}.", table.file, in_quotes(about.name), why));
  }
}

FeatureMatcher::FeatureMatcher(std::vector<Feature>& features) : features_(features) {
  for (const Feature& feature : features)
    watches_.push_back({LevelFinder(feature.levels), std::ssize(feature.levels), feature.has_gaps});
}

double FeatureMatcher::level_code(std::size_t feature, const std::optional<std::string>& word) {
  Watch& watch = watches_[feature];
  if (!word) {
    if (!watch.knew_gaps) ++watch.new_gaps;
    return undefined;
  }
  std::vector<std::string>& levels = features_[feature].levels;
  Index level = watch.finder.find(*word);
  if (level < 0) {
    if (std::ssize(levels) < watch.known_levels + most_new_levels) {
      watch.finder.add(*word, std::ssize(levels));
      levels.push_back(*word);
    }
    level = std::ssize(levels) - 1;
  }
  if (level >= watch.known_levels) ++watch.new_cells;
  return static_cast<double>(level);
}

/// Bare numbers may well be in the other file's unit, unless that is percent.
void FeatureMatcher::match_unit(const Table& table, Index column, std::size_t feature) {
  const std::string& found = table.columns[column].unit;
  const std::string& known = features_[feature].unit;
  bool differs = false;
  for (Index row = 0; row < table.rows && found != known; ++row) differs |= std::abs(number_at(table, row, column)) > 0;
  if (!differs) return;
  if ((found.empty() || known.empty()) && found != "%" && known != "%") {
    watches_[feature].other_unit = found;
    return;
  }
  throw InvalidInput(
      fmt::format("{}: column {} is in {}, but in the training file it was in {}.\nWrite both in one unit.", table.file,
                  in_quotes(features_[feature].name), unit_text(found), unit_text(known)));
}

void FeatureMatcher::match(const Table& table, std::span<const Index> rows, double* values) {
  std::vector<std::string> names;
  for (const Feature& feature : features_) names.push_back(feature.name);
  const Indices columns = matching_columns(table, names);
  for (std::size_t feature = 0; feature < columns.size(); ++feature) {
    if (features_[feature].categorical) continue;
    require_numbers(table, columns[feature], "the column held numbers in the training file");
    match_unit(table, columns[feature], feature);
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
  for (std::size_t index = 0; index < features_.size(); ++index) {
    const Watch& watch = watches_[index];
    const Feature& feature = features_[index];
    const auto warn = [&](const std::string& text) {
      remarks.warnings.push_back(fmt::format("Column {} {}.", in_quotes(feature.name), text));
    };
    if (watch.new_cells > 0) {
      warn(fmt::format("has a level that training never saw in {}, such as {}", counted(watch.new_cells, "row"),
                       in_quotes(feature.levels[watch.known_levels])));
    }
    if (watch.new_gaps > 0) {
      warn(fmt::format("is missing in {}, and never was in training; that counts as a level that training never saw",
                       counted(watch.new_gaps, "row")));
    }
    if (watch.other_unit) {
      warn(fmt::format("is in {}, but in training it was in {}; the two are taken to be the same",
                       unit_text(*watch.other_unit), unit_text(feature.unit)));
    }
  }
}

}  // namespace foldwise
