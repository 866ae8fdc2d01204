#pragma once

#include <foldwise/model.hpp>

#include "pipeline/preprocessing.hpp"

namespace foldwise {

/// Rows as a model or a step is given them.
struct EncodedRows {
  Matrix matrix{};
  std::shared_ptr<const void> owner{};  ///< Keeps the matrix's memory alive, except for its side columns.
};

/// Applies a Preprocessing to rows, and describes the columns that result.
class Encoder {
 public:
  Encoder(SharedFeatures features, Preprocessing preprocessing);
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;

  [[nodiscard]] const Preprocessing& preprocessing() const { return preprocessing_; }
  [[nodiscard]] Index width() const { return std::ssize(columns_); }
  [[nodiscard]] std::span<const Column* const> columns() const { return column_pointers_; }

  /// Sparse cells stay sparse if the component `takes_sparse`, unless the result would hold gaps or category codes.
  [[nodiscard]] EncodedRows encode(const FeatureStore& cells, std::span<const Index> rows,
                                   bool takes_sparse = false) const;

  /// Whether `encode` would leave every cell of `training` unchanged, so that a model could read those rows in place.
  /// `training` must be the frame that the preprocessing was learned from.
  [[nodiscard]] bool only_copies(const Frame& training) const;

 private:
  void describe_levels(const Feature& feature, const Preprocessing::OneHot& one_hot);
  void encode_mixed(const double* raw, double* encoded) const;
  [[nodiscard]] EncodedRows encode_densely(const FeatureStore& cells, std::span<const Index> rows) const;

  SharedFeatures features_;
  Preprocessing preprocessing_;
  bool all_numeric_ = true;
  std::vector<double> fills_;  ///< NaN where gaps are kept.
  std::vector<std::unique_ptr<std::string>> level_names_;
  std::vector<Column> columns_;
  std::vector<const Column*> column_pointers_;
};

}  // namespace foldwise
