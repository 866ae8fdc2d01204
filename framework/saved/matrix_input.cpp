#include "saved/matrix_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <foldwise/errors.hpp>

#include "data/matching.hpp"
#include "read/limits.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// The matrix's columns by their names.
std::map<std::string, Index> columns_by_name(const std::vector<Feature>& features, const Matrix& matrix,
                                             const std::vector<std::string>& names) {
  const std::size_t count = names.empty() ? features.size() : names.size();
  if (static_cast<Index>(count) != matrix.columns) {
    throw InvalidInput(fmt::format("there are {} {}, but the matrix has {}.", count,
                                   names.empty() ? "features" : "names", counted(matrix.columns, "column")));
  }
  std::map<std::string, Index> columns;
  for (Index column = 0; column < matrix.columns; ++column) {
    const std::string& name = names.empty() ? features[column].name : names[column];
    if (!columns.emplace(normalized(name), column).second)
      throw InvalidInput(fmt::format("two columns are named {}.", name));
  }
  return columns;
}

void require_fitting_words(const std::vector<Feature>& features, const MatrixOptions& options, Index rows) {
  std::vector<std::string> categorical;
  for (const Feature& feature : features) {
    if (feature.categorical) categorical.push_back(normalized(feature.name));
  }
  for (const auto& [name, words] : options.words) {
    if (std::find(categorical.begin(), categorical.end(), normalized(name)) == categorical.end())
      throw InvalidInput(unknown_name("categorical feature", name, categorical));
    if (std::ssize(words) != rows)
      throw InvalidInput(fmt::format("{} has {} words for {}.", in_quotes(name), words.size(), counted(rows, "row")));
  }
}

/// A number cannot stand for a level that is text, and would pass for one that training never saw.
void require_numeric_levels(const Feature& feature) {
  const auto text = std::find_if(feature.levels.begin(), feature.levels.end(),
                                 [](const std::string& level) { return !parse_number(level); });
  if (text == feature.levels.end()) return;
  throw InvalidInput(fmt::format("the feature {} has levels such as {}, which no number spells. Give it in words.",
                                 in_quotes(feature.name), in_quotes(*text)));
}

/// Where a feature's cells come from: its words, or else a column of the matrix.
struct Origin {
  const std::vector<std::string>* words = nullptr;
  Index column = -1;
};

std::vector<Origin> origins_of(const std::vector<Feature>& features, const Matrix& matrix,
                               const MatrixOptions& options) {
  const std::map<std::string, Index> columns = columns_by_name(features, matrix, options.names);
  require_fitting_words(features, options, matrix.rows);
  std::vector<Origin> origins;
  for (const Feature& feature : features) {
    const auto is_named = [&](const auto& entry) { return normalized(entry.first) == normalized(feature.name); };
    if (const auto words = std::find_if(options.words.begin(), options.words.end(), is_named);
        words != options.words.end()) {
      origins.push_back({.words = &words->second});
      continue;
    }
    require_numeric_levels(feature);
    const auto column = columns.find(normalized(feature.name));
    if (column == columns.end())
      throw InvalidInput(fmt::format("the names lack the feature {}. Add its column.", in_quotes(feature.name)));
    origins.push_back({.column = column->second});
  }
  return origins;
}

}  // namespace

FeatureStore match_matrix(std::vector<Feature> features, const Matrix& matrix, const MatrixOptions& options,
                          Remarks& remarks) {
  const std::vector<Origin> origins = origins_of(features, matrix, options);
  FeatureMatcher matcher(features);
  const auto cell = [&](Index row, std::size_t feature) {
    if (const std::vector<std::string>* words = origins[feature].words) {
      const std::string word(trim((*words)[row]));
      return matcher.level_code(feature, word.empty() ? std::nullopt : std::optional(word));
    }
    const double value = matrix(row, origins[feature].column);
    if (std::abs(value) > limits::magnitude)
      throw InvalidInput("a feature is infinite or beyond 1e150. Use NaN for a missing value.");
    if (!features[feature].categorical) return value;
    return matcher.level_code(feature, std::isnan(value) ? std::nullopt : std::optional(exact_text(value)));
  };
  std::vector<double> raw;
  raw.reserve(matrix.rows * features.size());
  for (Index row = 0; row < matrix.rows; ++row) {
    for (std::size_t feature = 0; feature < features.size(); ++feature) raw.push_back(cell(row, feature));
  }
  matcher.report(remarks);
  return {std::move(raw), std::ssize(features)};
}

}  // namespace foldwise
