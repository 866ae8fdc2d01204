#include "data/matching.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <foldwise/errors.hpp>
#include <unordered_set>

#include "data/column_kind.hpp"
#include "options/messages.hpp"
#include "read/calendar_times.hpp"
#include "read/cells.hpp"
#include "read/summary_labels.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// Bounds the memory for a long stream with ever more new levels. Any beyond this many share the last code.
constexpr Index most_new_levels = 10'000;

std::string unit_text(const std::string& unit) { return unit.empty() ? "bare numbers" : unit; }

bool is_number_level(const std::string& level) { return read_cell(level).kind == Cell::Kind::number; }

/// Refuses numeric codes where training had words, since every one would silently count as a new level.
void require_no_codes(const Table& table, const TableColumn& column, std::span<const std::string> levels) {
  if (!column.declared || !column.numeric() || column.numbers == 0 || levels.empty() ||
      std::ranges::any_of(levels, is_number_level))
    return;
  throw InvalidInput(
      fmt::format("{}: column {} holds numbers, but in training it held words such as {}.\nGive it the "
                  "words, and not their codes.",
                  table.source, in_quotes(column.name), in_quotes(levels.front())));
}

/// Whether the levels are 0, 1, 2... or 1, 2, 3..., as a library numbers those of a category. pandas has -1 for a gap.
bool are_codes(std::span<const std::string> levels) {
  const auto count_from = [&](Index next) {
    return std::ranges::all_of(levels, [&](const std::string& level) { return level == std::to_string(next++); });
  };
  return levels.size() > 1 && (count_from(-1) || count_from(0) || count_from(1));
}

/// The reverse of require_no_codes: refuses words where training had numeric codes.
void require_no_words_for_codes(const Table& table, const TableColumn& column, std::span<const std::string> levels) {
  if (!table.in_memory || column.words.empty() || !are_codes(levels) ||
      std::ranges::any_of(column.words, is_number_level))
    return;
  throw InvalidInput(
      fmt::format("{}: column {} holds words such as {}, but in training it held codes.\nGive it the "
                  "codes, or train on the words.",
                  table.source, in_quotes(column.name), in_quotes(column.words.front())));
}

}  // namespace

Indices matching_columns(const TableHeader& header, const std::vector<std::string>& known_names) {
  const std::vector<std::string> names = normalized(known_names);
  std::unordered_map<std::string_view, Index> exact;
  for (Index column = 0; column < header.width(); ++column) exact.emplace(header.names[column], column);
  const std::unordered_set<std::string_view> wanted(names.begin(), names.end());
  Indices columns;
  for (const std::string& name : names) {
    const auto found = exact.find(name);
    const Index column = columns.emplace_back(found != exact.end() ? found->second : header.find(name));
    // A column that is another feature's by its exact name is not this one's by its letter case.
    if (found != exact.end() || (column >= 0 && !wanted.contains(header.names[column]))) continue;
    if (!header.named) {
      throw InvalidInput(
          fmt::format("{} has no header, but the training file had one.\nAdd it, so that column {} can be found.",
                      header.source, in_quotes(name)));
    }
    throw InvalidInput(fmt::format("{} lacks the column {}, which the training data had.\nAdd it, or rename one of {}.",
                                   header.source, in_quotes(name), listing(header.names, "or")));
  }
  return columns;
}

void require_numbers(const Table& table, Index column, std::string_view why) {
  const TableColumn& about = table.columns[column];
  if (!about.fault.empty()) throw InvalidInput(about.fault);
  if (about.numeric()) return;
  if (const Index row = about.sparse ? -1 : first_word_row(table, column); row >= 0) {
    if (summary_label(about.word(row).value_or("")) != SummaryLabel::none) {
      throw InvalidInput(
          fmt::format("{} is not a number, but {}.\n{}", table.quote(row, column), why, summary_label_remedy));
    }
    throw InvalidInput(compose("{} is not a number, but {}.\nCorrect it, or pass it to [na] to read it as missing.",
                               table.quote(row, column), why));
  }
  if (about.declared) {
    throw InvalidInput(
        fmt::format("{}: column {} is not declared numeric, but {}.", table.source, in_quotes(about.name), why));
  }
}

std::vector<Feature> columns_of(const std::vector<Side>& sides) {
  std::vector<Feature> columns;
  for (const Side& side : sides) columns.push_back(side.column);
  return columns;
}

Cells text_cells(const TableColumn& column, std::vector<std::string>& texts) {
  ColumnWords words = column.as_words();
  for (double& code : words.codes) code += static_cast<double>(texts.size());
  std::ranges::move(words.distinct, std::back_inserter(texts));
  return Cells(std::move(words.codes));
}

FeatureMatcher::FeatureMatcher(std::vector<Feature>& features, ReadOptions options)
    : features_(features), options_(std::move(options)) {}

FeatureMatcher::Watch& FeatureMatcher::watch_of(std::size_t feature) {
  if (const auto found = watches_.find(feature); found != watches_.end()) return found->second;
  const Feature& known = features_[feature];
  return watches_.emplace(feature, Watch{LevelFinder(known.levels), std::ssize(known.levels), known.has_gaps})
      .first->second;
}

double FeatureMatcher::level_code(std::size_t feature, const std::optional<std::string>& word, Index count) {
  Watch& watch = watch_of(feature);
  if (!word) {
    if (!watch.knew_gaps) watch.novelties.gaps += count;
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
  if (level >= watch.known_levels) {
    if (watch.novelties.levels == 0) watch.novelties.first_level = *word;
    watch.novelties.levels += count;
  }
  return static_cast<double>(level);
}

/// Bare numbers against a unit get only a warning, since they may well be in that unit. Two different units are an
/// error, and so is a percent sign on one side only, which changes the value.
void FeatureMatcher::match_unit(const Table& table, Index column, std::size_t feature) {
  const std::string& found = table.columns[column].unit;
  const std::string known = normalized(features_[feature].unit);
  if (found == known) return;
  bool differs = table.columns[column].sparse;
  for (Index row = 0; row < table.rows && !differs; ++row) differs = std::abs(number_at(table, row, column)) > 0;
  if (!differs) return;
  if ((found.empty() || known.empty()) && found != "%" && known != "%") {
    watch_of(feature).other_unit = found;
    return;
  }
  throw InvalidInput(fmt::format("{}: column {} is in {}, but in training it was in {}.\nWrite both in one unit.",
                                 table.source, in_quotes(features_[feature].name), unit_text(found), unit_text(known)));
}

Indices FeatureMatcher::columns_in(const TableHeader& header) const {
  std::vector<std::string> names;
  for (const Feature& feature : features_) names.push_back(feature.name);
  return matching_columns(header, names);
}

void FeatureMatcher::add_needs(const Indices& columns, TableRequest& request) const {
  for (std::size_t feature = 0; feature < features_.size(); ++feature) {
    if (features_[feature].categorical || features_[feature].content != Content::plain)
      request.written.push_back(columns[feature]);
    if (features_[feature].content != Content::plain) request.dense.push_back(columns[feature]);
  }
  std::ranges::sort(request.written);
  request.written.erase(std::unique(request.written.begin(), request.written.end()), request.written.end());
}

Cells FeatureMatcher::match_levels(const Table& table, const TableColumn& column, std::span<const Index> rows,
                                   std::size_t feature) {
  const auto known = std::span(features_[feature].levels).first(watch_of(feature).known_levels);
  require_no_codes(table, column, known);
  require_no_words_for_codes(table, column, known);
  std::vector<double> codes(column.cells.size(), undefined);
  for (const Index row : rows) {
    std::optional<std::string> word = column.word(row);
    // A quoted "NA" is a level only if it was one in training.
    if (column.has_quoted_gaps && word && read_cell(*word).kind == Cell::Kind::missing &&
        watch_of(feature).finder.find(*word) < 0)
      word.reset();
    codes[row] = level_code(feature, word);
  }
  return Cells(std::move(codes));
}

void FeatureMatcher::require_like_training(const Table& table, Index column, std::size_t feature) {
  require_numbers(table, column, "the column held numbers in training");
  match_unit(table, column, feature);
}

Cells FeatureMatcher::match_numbers(const Table& table, Index column, std::size_t feature) {
  const TableColumn& about = table.columns[column];
  require_like_training(table, column, feature);
  if (!about.doubt.empty() && watch_of(feature).doubt.empty()) watch_of(feature).doubt = about.doubt;
  return about.numeric() ? about.cells : Cells(std::vector<double>(table.rows, undefined));
}

FeatureStore::SparseFeature FeatureMatcher::match_sparse(const Table& table, Index column, std::span<const Index> rows,
                                                         std::size_t feature) {
  const TableColumn& about = table.columns[column];
  FeatureStore::SparseFeature found{static_cast<Index>(feature), column, std::vector<double>(about.words.size())};
  const Index gaps = about.sparse_gaps_in(rows);
  if (features_[feature].categorical) {
    if (gaps > 0) level_code(feature, std::nullopt, gaps);
    for (std::size_t word = 0; word < about.words.size(); ++word) {
      if (about.word_counts[word] > 0)
        found.codes[word] = level_code(feature, about.words[word], about.word_counts[word]);
    }
  } else {
    require_like_training(table, column, feature);
  }
  features_[feature].has_gaps |= gaps > 0;
  return found;
}

FeatureStore::Columns FeatureMatcher::match(const Table& table, const Indices& columns, std::span<const Index> rows,
                                            std::vector<std::string>& texts) {
  FeatureStore::Columns matched{std::vector<Cells>(features_.size()), rows, table.sparse};
  for (std::size_t index = 0; index < features_.size(); ++index) {
    Feature& feature = features_[index];
    const Index column = columns[index];
    const TableColumn& about = table.columns[column];
    if (about.sparse) {
      matched.sparse_features.push_back(match_sparse(table, column, rows, index));
      continue;
    }
    const Cells& cells = matched.features[index] =
        feature.content == Content::text   ? text_cells(about, texts)
        : feature.content == Content::date ? Cells(read_calendar_times(table, column, options_, feature.date_form))
        : feature.categorical              ? match_levels(table, about, rows, index)
                                           : match_numbers(table, column, index);
    if (about.numeric() && about.missing == 0) continue;
    feature.has_gaps |= std::any_of(rows.begin(), rows.end(), [&](Index row) { return std::isnan(cells[row]); });
  }
  return matched;
}

void Novelties::report(const std::string& feature, std::string_view fate, Remarks& remarks) const {
  if (levels > 0) {
    remarks.warnings.push_back(fmt::format("Column {} has a level that training never saw in {}, such as {}{}{}.",
                                           in_quotes(feature), counted(levels, "row"), in_quotes(first_level),
                                           fate.empty() ? "" : "; ", fate));
  }
  if (gaps > 0) {
    remarks.warnings.push_back(fmt::format("Column {} is missing in {}, and never was in training; {}.",
                                           in_quotes(feature), counted(gaps, "row"),
                                           fate.empty() ? "that counts as a level that training never saw" : fate));
  }
}

void FeatureMatcher::report(Remarks& remarks, std::string_view fate) const {
  for (const auto& [index, watch] : watches_) {
    const Feature& feature = features_[index];
    watch.novelties.report(feature.name, fate, remarks);
    if (!watch.doubt.empty()) remarks.warnings.push_back(watch.doubt);
    if (watch.other_unit) {
      remarks.warnings.push_back(
          fmt::format("Column {} is in {}, but in training it was in {}; the two are taken to be the same.",
                      in_quotes(feature.name), unit_text(*watch.other_unit), unit_text(feature.unit)));
    }
  }
}

}  // namespace foldwise
