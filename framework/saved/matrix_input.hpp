// Rows in memory, for a saved model to predict.
#pragma once

#include <foldwise/host/options.hpp>

#include "data/matching.hpp"

namespace foldwise {

/// Matches the columns of matrices to a model's features. What depends on the model alone is worked out once, so a call
/// costs no more for a category of thousands of levels. Threads may share it.
class MatrixMatcher {
 public:
  /// `features` must outlive it. `fate` is as for Novelties.
  MatrixMatcher(const std::vector<Feature>& features, std::string_view fate);

  /// The rows as a FeatureStore holds them. Throws InvalidInput.
  [[nodiscard]] FeatureStore match(const Matrix& matrix, const MatrixOptions& options, Remarks& remarks) const;

 private:
  struct Category {
    LevelFinder finder;
    const std::string* text_level;  ///< One that no number spells, or null.
  };

  /// Where a feature's cells come from: its words, or else a column of the matrix.
  struct Origin {
    const std::vector<std::string>* words = nullptr;
    Index column = -1;
  };

  [[nodiscard]] bool takes_words(std::size_t feature) const {
    return categories_[feature] || features_[feature].content == Content::text;
  }
  [[nodiscard]] Indices columns_in(const Matrix& matrix, const std::vector<std::string>& names) const;
  [[nodiscard]] std::vector<Origin> origins_in(const Matrix& matrix, const MatrixOptions& options) const;
  void require_fitting_words(const MatrixOptions& options, Index rows) const;
  [[nodiscard]] double level_code(std::size_t feature, const std::string& word, Novelties& novelties) const;

  const std::vector<Feature>& features_;
  std::string fate_;
  std::vector<std::string> names_;                   ///< Of the features, normalized.
  std::vector<std::optional<Category>> categories_;  ///< One entry a feature.
};

/// The names of the side columns that are not features too.
std::vector<std::string> further_sides(const Schema& schema);

struct MatchedRows {
  FeatureStore features;
  FeatureStore sides{};
};

/// The features and the side columns of rows in memory. `matcher` is that of the schema's features. Throws
/// InvalidInput.
MatchedRows match_rows(const Schema& schema, const MatrixMatcher& matcher, const Matrix& matrix,
                       const MatrixOptions& options, Remarks& remarks);

}  // namespace foldwise
