// Turns a caller's matrix into the rows that a saved model predicts from.
#pragma once

#include <foldwise/host/options.hpp>

#include "data/matching.hpp"

namespace foldwise {

/// Matches the columns of matrices to a model's features. The lookup of levels is built once, so a call costs no more
/// for a category with thousands of them. Threads may share one matcher.
class MatrixMatcher {
 public:
  /// `features` must outlive it. `fate` is as for Novelties.
  MatrixMatcher(const std::vector<Feature>& features, std::string_view fate);

  /// The rows with their features in the model's order and their levels numbered as in training. Throws InvalidInput.
  [[nodiscard]] FeatureStore match(const Matrix& matrix, const MatrixOptions& options, Remarks& remarks) const;

 private:
  struct Category {
    LevelFinder finder;
    const std::string* text_level;  ///< A level that is not a number, or null if all are numbers.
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
  std::vector<std::string> names_;                   ///< The features' names, normalized.
  std::vector<std::optional<Category>> categories_;  ///< For each feature; set if it is categorical.
};

/// The names of the side columns that are not features too.
std::vector<std::string> further_sides(const Schema& schema);

struct MatchedRows {
  FeatureStore features;
  FeatureStore sides{};
};

/// Picks the features and the side columns out of a matrix. `matcher` must have been made for `schema.features`. Throws
/// InvalidInput.
MatchedRows match_rows(const Schema& schema, const MatrixMatcher& matcher, const Matrix& matrix,
                       const MatrixOptions& options, Remarks& remarks);

}  // namespace foldwise
