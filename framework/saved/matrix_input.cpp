#include "saved/matrix_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <foldwise/errors.hpp>

#include "read/limits.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

double checked_number(double value) {
  if (std::abs(value) > limits::magnitude)
    throw InvalidInput("a feature is infinite or beyond 1e150. Use NaN for a missing value.");
  return value;
}

/// Spells a level that was given as a number. A missing cell gives "".
std::string word_of(double value) { return std::isnan(value) ? "" : exact_text(checked_number(value)); }

double checked_date(double seconds) {
  if (std::abs(seconds) > limits::date_seconds)
    throw InvalidInput("a date lies beyond the year 9999. Give it in seconds since 1970.");
  return seconds;
}

/// Appends the text to `texts` and returns its index there. A blank text is a missing value, and gives NaN.
double text_index(std::string_view text, std::vector<std::string>& texts) {
  if (trim(text).empty()) return undefined;
  texts.push_back(normalized(trim(text)));
  return static_cast<double>(texts.size() - 1);
}

bool has_name(const std::vector<Feature>& features, const std::string& name) {
  return std::ranges::count(features, normalized(name), &Feature::name) > 0;
}

/// The names that are assumed for a matrix without any: the features, and then the side columns.
std::vector<std::string> usual_names(const Schema& schema, const Matrix& matrix) {
  std::vector<std::string> names;
  for (const Feature& feature : schema.features) names.push_back(feature.name);
  const std::vector<std::string> sides = further_sides(schema);
  names.insert(names.end(), sides.begin(), sides.end());
  if (std::ssize(names) == matrix.columns) return names;
  throw InvalidInput(
      fmt::format("the model needs {}{}, but the matrix has {}.", counted(std::ssize(schema.features), "feature"),
                  sides.empty() ? "" : " and then " + listing(sides, "and"), counted(matrix.columns, "column")));
}

void require_usable_sides(const std::vector<Feature>& sides, const FeatureStore& cells) {
  for (Index row = 0; row < cells.row_count(); ++row) {
    for (Index side = 0; side < cells.width(); ++side) {
      const double cell = cells.at(row, side);
      const bool is_new = sides[side].categorical && cell >= static_cast<double>(sides[side].levels.size());
      if (!std::isnan(cell) && !is_new) continue;
      throw InvalidInput(fmt::format(
          "row {} has {} in column {}, which a parameter of the model names. Correct it, or remove the row.", row + 1,
          is_new ? "a level that training never saw" : "a gap", in_quotes(sides[side].name)));
    }
  }
}

}  // namespace

MatrixMatcher::MatrixMatcher(const std::vector<Feature>& features, std::string_view fate)
    : features_(features), fate_(fate) {
  for (const Feature& feature : features) {
    names_.push_back(normalized(feature.name));
    std::optional<Category>& category = categories_.emplace_back();
    if (!feature.categorical) continue;
    const auto text = std::find_if(feature.levels.begin(), feature.levels.end(),
                                   [](const std::string& level) { return !parse_number(level); });
    category = Category{LevelFinder(feature.levels), text == feature.levels.end() ? nullptr : &*text};
  }
}

/// The matrix's column for each feature, or -1 if `names` lack it.
Indices MatrixMatcher::columns_in(const Matrix& matrix, const std::vector<std::string>& names) const {
  const std::size_t count = names.empty() ? features_.size() : names.size();
  if (static_cast<Index>(count) != matrix.columns) {
    throw InvalidInput(fmt::format("there are {} {}, but the matrix has {}.", count,
                                   names.empty() ? "features" : "names", counted(matrix.columns, "column")));
  }
  if (names.empty() || names == names_) return first_indices(matrix.columns);
  std::unordered_map<std::string, Index> by_name;
  for (Index column = 0; column < matrix.columns; ++column) {
    if (!by_name.emplace(normalized(names[column]), column).second)
      throw InvalidInput(fmt::format("two columns are named {}.", names[column]));
  }
  Indices columns;
  for (const std::string& name : names_) {
    const auto found = by_name.find(name);
    columns.push_back(found == by_name.end() ? -1 : found->second);
  }
  return columns;
}

void MatrixMatcher::require_fitting_words(const MatrixOptions& options, Index rows) const {
  for (const auto& [name, words] : options.words) {
    const std::size_t feature = std::find(names_.begin(), names_.end(), normalized(name)) - names_.begin();
    if (feature == names_.size() || !takes_words(feature)) {
      std::vector<std::string> categorical;
      for (std::size_t other = 0; other < names_.size(); ++other) {
        if (takes_words(other)) categorical.push_back(names_[other]);
      }
      throw InvalidInput(unknown_name("categorical feature", name, categorical));
    }
    if (std::ssize(words) != rows)
      throw InvalidInput(fmt::format("{} has {} words for {}.", in_quotes(name), words.size(), counted(rows, "row")));
  }
}

std::vector<MatrixMatcher::Origin> MatrixMatcher::origins_in(const Matrix& matrix, const MatrixOptions& options) const {
  const Indices columns = columns_in(matrix, options.names);
  require_fitting_words(options, matrix.rows);
  std::vector<Origin> origins(features_.size());
  for (const auto& [name, words] : options.words) {
    // Two parameters may name one side column.
    for (std::size_t feature = 0; feature < origins.size(); ++feature) {
      if (names_[feature] == normalized(name)) origins[feature].words = &words;
    }
  }
  for (std::size_t feature = 0; feature < origins.size(); ++feature) {
    if (origins[feature].words != nullptr) continue;
    const std::string& name = features_[feature].name;
    if (features_[feature].content == Content::text)
      throw InvalidInput(
          fmt::format("the feature {} is free text, which no number spells. Give it in words.", in_quotes(name)));
    // A number cannot stand for a level that is text, and would pass for one that training never saw.
    if (const std::optional<Category>& category = categories_[feature]; category && category->text_level != nullptr) {
      throw InvalidInput(fmt::format("the feature {} has levels such as {}, which no number spells. Give it in words.",
                                     in_quotes(name), in_quotes(*category->text_level)));
    }
    if ((origins[feature].column = columns[feature]) < 0)
      throw InvalidInput(fmt::format("the names lack the feature {}. Add its column.", in_quotes(name)));
  }
  return origins;
}

/// The level's index. Every level that training never saw gets the index after the last known one.
double MatrixMatcher::level_code(std::size_t feature, const std::string& word, Novelties& novelties) const {
  if (word.empty()) {
    if (!features_[feature].has_gaps) ++novelties.gaps;
    return undefined;
  }
  if (const Index level = categories_[feature]->finder.find(word); level >= 0) return static_cast<double>(level);
  if (novelties.levels++ == 0) novelties.first_level = word;
  return static_cast<double>(features_[feature].levels.size());
}

FeatureStore MatrixMatcher::match(const Matrix& matrix, const MatrixOptions& options, Remarks& remarks) const {
  const std::vector<Origin> origins = origins_in(matrix, options);
  std::vector<Novelties> novelties(features_.size());
  std::vector<std::string> texts;
  const auto cell = [&](Index row, std::size_t feature) {
    const auto [words, column] = origins[feature];
    if (features_[feature].content == Content::text) return text_index((*words)[row], texts);
    if (features_[feature].content == Content::date) return checked_date(matrix(row, column));
    if (!categories_[feature]) return checked_number(matrix(row, column));
    const std::string word = words != nullptr ? std::string(trim((*words)[row])) : word_of(matrix(row, column));
    return level_code(feature, word, novelties[feature]);
  };
  std::vector<double> raw;
  raw.reserve(matrix.rows * features_.size());
  for (Index row = 0; row < matrix.rows; ++row) {
    for (std::size_t feature = 0; feature < features_.size(); ++feature) raw.push_back(cell(row, feature));
  }
  for (std::size_t feature = 0; feature < features_.size(); ++feature)
    novelties[feature].report(features_[feature].name, fate_, remarks);
  return FeatureStore(std::move(raw), std::ssize(features_)).with_texts(std::move(texts));
}

std::vector<std::string> further_sides(const Schema& schema) {
  std::vector<std::string> names;
  for (const Side& side : schema.sides) {
    const std::string& name = side.column.name;
    if (!has_name(schema.features, name) && std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

MatchedRows match_rows(const Schema& schema, const MatrixMatcher& matcher, const Matrix& matrix,
                       const MatrixOptions& options, Remarks& remarks) {
  if (matrix.is_sparse()) throw InvalidInput("the matrix is sparse. Pass a dense one, or put it in an InputTable.");
  if (schema.sides.empty()) return {matcher.match(matrix, options, remarks)};

  const std::vector<Feature> sides = columns_of(schema.sides);
  MatrixOptions for_features{options.names.empty() ? usual_names(schema, matrix) : options.names};
  MatrixOptions for_sides{for_features.names};
  for (const auto& entry : options.words) {
    const bool is_side = has_name(sides, entry.first);
    if (is_side) for_sides.words.insert(entry);
    if (!is_side || has_name(schema.features, entry.first)) for_features.words.insert(entry);
  }
  Remarks refused_below;
  MatchedRows rows{matcher.match(matrix, for_features, remarks),
                   MatrixMatcher(sides, {}).match(matrix, for_sides, refused_below)};
  require_usable_sides(sides, rows.sides);
  return rows;
}

}  // namespace foldwise
