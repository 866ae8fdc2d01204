#pragma once

#include <cmath>
#include <foldwise/host/options.hpp>
#include <foldwise/model.hpp>

#include "data/data.hpp"
#include "pipeline/intake.hpp"
#include "pipeline/state.hpp"

namespace foldwise {

/// The entry of OneHot::columns for a cell of a category.
inline Index slot_of(double code) { return std::isnan(code) ? 0 : static_cast<Index>(code) + 1; }

/// How many of `rows` have each of those entries.
Indices slot_counts(const Data& data, std::span<const Index> rows, Index feature);

/// Medians are found only for features with gaps, unless the result is `for_any_rows` and not only those of `data`.
/// Unscaled numbers need no pass over the rows, so with that `intake` they add nothing to `summed_variance`.
Preprocessing learn_preprocessing(const Data& data, std::span<const Index> rows, Scale scale, bool for_any_rows = false,
                                  Intake intake = {});

/// Applies a Preprocessing.
class Encoder {
 public:
  /// `features` must outlive it.
  Encoder(const std::vector<Feature>& features, Preprocessing preprocessing);
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;

  [[nodiscard]] const Preprocessing& preprocessing() const { return preprocessing_; }
  [[nodiscard]] Index width() const { return std::ssize(columns_); }
  [[nodiscard]] std::span<const Column* const> columns() const { return column_pointers_; }

  /// Writes those rows, one after another.
  void encode(const FeatureStore& features, std::span<const Index> rows, double* encoded) const;

  /// Whether `encode` would only copy the `training` rows that the preprocessing was learned from.
  [[nodiscard]] bool only_copies(const Data& data, std::span<const Index> training) const;

 private:
  void describe_levels(const Feature& feature, const Preprocessing::OneHot& one_hot);
  void encode_mixed(const double* raw, double* encoded) const;

  const std::vector<Feature>& features_;
  Preprocessing preprocessing_;
  bool all_numeric_ = true;
  std::vector<double> fills_;  ///< NaN where gaps are kept.
  std::vector<std::unique_ptr<std::string>> level_names_;
  std::vector<Column> columns_;
  std::vector<const Column*> column_pointers_;
};

}  // namespace foldwise
