#include "saved/matrix_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "data/limits.hpp"
#include "data/matching.hpp"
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
    if (!columns.emplace(name, column).second) throw InvalidInput(fmt::format("two columns are named {}.", name));
  }
  return columns;
}

void require_fitting_words(const std::vector<Feature>& features, const MatrixOptions& options, Index rows) {
  std::vector<std::string> categorical;
  for (const Feature& feature : features) {
    if (feature.categorical) categorical.push_back(feature.name);
  }
  for (const auto& [name, words] : options.words) {
    if (std::find(categorical.begin(), categorical.end(), name) == categorical.end())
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

}  // namespace

std::vector<double> match_matrix(std::vector<Feature> features, const Matrix& matrix, const MatrixOptions& options,
                                 Remarks& remarks) {
  const std::map<std::string, Index> columns = columns_by_name(features, matrix, options.names);
  require_fitting_words(features, options, matrix.rows);
  FeatureMatcher matcher(features);
  std::vector<double> raw(matrix.rows * features.size());
  for (std::size_t index = 0; index < features.size(); ++index) {
    const Feature& feature = features[index];
    const auto cell = [&](Index row) -> double& { return raw[row * features.size() + index]; };
    if (const auto words = options.words.find(feature.name); words != options.words.end()) {
      for (Index row = 0; row < matrix.rows; ++row) {
        const std::string word(trim(words->second[row]));
        cell(row) = matcher.level_code(index, word.empty() ? std::nullopt : std::optional(word));
      }
      continue;
    }
    require_numeric_levels(feature);
    const auto column = columns.find(feature.name);
    if (column == columns.end())
      throw InvalidInput(fmt::format("the names lack the feature {}. Add its column.", in_quotes(feature.name)));
    for (Index row = 0; row < matrix.rows; ++row) {
      const double value = cell(row) = matrix(row, column->second);
      if (std::abs(value) > limits::magnitude)
        throw InvalidInput("a feature is infinite or beyond 1e150. Use NaN for a missing value.");
      if (feature.categorical)
        cell(row) = matcher.level_code(index, std::isnan(value) ? std::nullopt : std::optional(exact_text(value)));
    }
  }
  matcher.report(remarks);
  return raw;
}

}  // namespace foldwise
